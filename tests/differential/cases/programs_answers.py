import argparse, atexit, fileinput, os, pathlib, sys, threading, time

def shout(): print(sys.stdin.read().upper(), end="")
def shout():
    for line in fileinput.input([]): sys.stdout.write(line.upper())
def shout(): sys.stdout.buffer.write(sys.stdin.buffer.read().upper())
def shout(): print(open(0).read().upper(), end="")
def shout():
    while True: print(input().upper())
def shout(): open("/dev/stdout", "w").write(open("/dev/stdin").read().upper())
def fail(): sys.exit(3)
def fail(): raise ValueError(3)
def fail(): quit(259)
def fail(): return 3
def fail(): raise SystemExit("3")
def save(): pathlib.Path("out.txt").write_text("saved")
def save():
    global file
    file = open("out.txt", "w")
    file.write("saved")
def save():
    sys.stdout = open("out.txt", "w")
    print("saved", end="")
def save():
    file = open("out.txt", "w")
    file.write("saved")
    os._exit(0)
def save():
    pathlib.Path("out.tmp").write_text("saved")
    os.replace("out.tmp", "out.txt")
def finish(): print("bye")
def finish(): atexit.register(print, "bye")
def finish(): threading.Timer(0.01, print, ["bye"]).start()
def finish():
    global guard
    guard = type("Guard", (), {"__del__": lambda self: print("bye")})()
def finish(): print("bye", file=sys.stderr)
def name(): print(os.path.basename(sys.argv[0]))
def name(): print(argparse.ArgumentParser().prog)
def name(): print(pathlib.Path(__file__).resolve().name)
def name(): print(__name__)
def ask(): print(input("Name? "))
def ask(): print(input("Name? " if sys.stdin.isatty() else ""))
def ask(): print("Name?", sys.stdin.readline().strip())
if __name__ == "__main__": globals()[sys.argv[1]]()
