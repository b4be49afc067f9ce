#!/usr/bin/env python3
import argparse

ABSOLUTE_ZERO = -273.15


def convert_celsius(celsius, unit):
    return {"C": celsius, "F": celsius * 9 / 5 + 32, "K": celsius - ABSOLUTE_ZERO}[unit]


def is_possible(celsius):
    return celsius >= ABSOLUTE_ZERO


def main():
    parser = argparse.ArgumentParser(description="Convert a temperature.")
    parser.add_argument("celsius", type=float)
    parser.add_argument("--to", choices=["C", "F", "K"], default="F")
    parser.add_argument("--digits", type=int, default=1)
    arguments = parser.parse_args()
    if not is_possible(arguments.celsius):
        parser.error(f"{arguments.celsius} is below absolute zero")
    value = convert_celsius(arguments.celsius, arguments.to)
    print(f"{value:.{arguments.digits}f} {arguments.to}")


if __name__ == "__main__":
    main()
