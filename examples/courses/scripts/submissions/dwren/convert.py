import sys

print(round(float(sys.argv[1]) * 9 / 5 + 32, 1), "F")
