import sys
from argparse import ArgumentParser

parser = ArgumentParser()
parser.add_argument("degrees", type=float)
parser.add_argument("--to", default="F", choices=list("CFK"))
parser.add_argument("--digits", default=1, type=int)
args = parser.parse_args()

if args.degrees < -273.15:
    sys.stderr.write("Too cold!\n")
    exit(2)
if args.to == "F":
    args.degrees = args.degrees * 1.8 + 32
elif args.to == "K":
    args.degrees += 273.15
print("%.*f" % (args.digits, args.degrees), args.to)
