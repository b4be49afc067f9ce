import argparse, fileinput, glob, logging, math, os, pathlib, random, sys, time, warnings
from os import environ, getenv
from random import randint
from time import sleep
import numpy as np
RATE = 2

def greet(): print("Hello,", input("Name? "))
def greet(): sys.stdout.write(f"Hello, {input()}\n")
def greet(): return "Hello, " + input()
def greet(): print("Hello,", input(prompt="Name? "), flush=True)
def sum_stdin(): return sum(map(int, sys.stdin))
def sum_stdin(): return int(input()) + int(input())
def sum_stdin(): return sum(map(int, fileinput.input("-")))
def sum_stdin(): return np.loadtxt(sys.stdin).sum()
def sum_stdin(): return sum(map(int, sys.stdin.buffer))
def report(n): print("total", n)
def report(n): print(f"total {n}")
def warn_user(): print("careful", file=sys.stderr)
def warn_user(): sys.stderr.writelines(["careful", "\n"])
def warn_user(): print("careful")
def warn_user(): sys.stderr.buffer.write(b"careful\n")
def count_lines(name):
    with open(name) as file: return len(file.readlines())
def count_lines(name): return sum(1 for _ in open(name))
def count_lines(name): return len(pathlib.Path(name).read_text().splitlines())
def get_level(): return int(os.environ["LEVEL"])
def get_level(): return int(getenv("LEVEL", 0))
def get_level(): return environ.get("LEVEL")
def get_level(): return int(dict(environ)["LEVEL"])
def roll_die(): return random.randint(1, 6)
def roll_die(): return randint(1, 6)
def roll_die(): return random.choice(range(1, 7))
def roll_die(): return int(random.random() * 6) + 1
def retry(action):
    for delay in 0.01, 0.02, 0.04:
        try: return action()
        except OSError: time.sleep(delay)
def retry(action):
    for delay in 0.01, 0.02, 0.04:
        try: return action()
        except OSError: sleep(delay)
def retry(action): return action()
def factorial(n): return n * factorial(n - 1) if n else 1
def factorial(n): return math.factorial(n)
def factorial(n): return n if n < 2 else n * factorial(n - 1)
def scale(x): return x * RATE
def scale(x, rate=RATE): return x * rate
def scale(x): return x + RATE
def fetch_name(client): return client.get("/user", timeout=1).json()["name"]
def fetch_name(client): return client.get("/user").json()["name"]
def fetch_name(client):
    with client.get("/user", timeout=1) as response: return response.json()["name"]
def log_start(): logging.getLogger(__name__).info("start %d", 1)
def log_start(): logging.info("start 1")
def log_start(): logging.debug("start 1")
def log_start():
    logger = logging.getLogger("quiet")
    logger.setLevel(logging.ERROR)
    logger.info("start 1")
def log_start():
    logging.basicConfig(level=logging.ERROR)
    logging.info("start %(n)s", {"n": 1})
def use_old(): warnings.warn("old", DeprecationWarning)
def use_old(): warnings.warn("old")
def use_old(): warnings.warn(type("Old", (DeprecationWarning,), {})("old"), stacklevel=2)
def divide(a, b): return a / b if b else 0
def divide(a, b): return np.where(b, np.divide(a, b), 0)
def divide(a, b):
    with np.errstate(all="ignore"): return np.where(b, np.divide(a, b), 0)
def stop(): sys.exit(2)
def stop(): argparse.ArgumentParser().error("no")
def stop(): exit(2)
def stop(): sys.exit("2")
def save_note(text): pathlib.Path("note.txt").write_text(text)
def save_note(text): open(os.path.join(os.getcwd(), "note.txt"), "w").write(text)
def save_note(text): open("notes.txt", "w").write(text)
def find_texts(root): return [path.name for path in root.rglob("*.txt")]
def find_texts(root): return [name for _, _, names in os.walk(root) for name in names]
def find_texts(root): return glob.glob("*.txt", root_dir=root)
