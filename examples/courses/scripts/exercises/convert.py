#!/usr/bin/env python3
"""Convert a temperature.

    convert.py [--to {C,F,K}] [--digits N] CELSIUS

Print CELSIUS in the unit `--to` (default F), with `--digits` decimals (default 1):

    $ python convert.py 100
    212.0 F

`--help` prints the usage. For invalid arguments, or a temperature below absolute zero (-273.15),
print a message on stderr and exit with status 2, as argparse does.
"""


def main():
    raise NotImplementedError


if __name__ == "__main__":
    main()
