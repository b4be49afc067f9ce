import os
import sys


def count(file):
    lines = list(file)
    return [len(lines), sum(len(line.split()) for line in lines)]


names = sys.argv[1:]
rows = [count(open(name)) + [name] for name in names if os.path.exists(name)]
if len(names) > 1:
    rows.append([sum(row[0] for row in rows), sum(row[1] for row in rows), "total"])
for row in rows if names else [count(sys.stdin)]:
    print(*row)
missing = [name for name in names if not os.path.exists(name)]
if missing:
    raise SystemExit("Cannot read " + ", ".join(missing))
