#!/usr/bin/env python3
"""Count lines and words.

    word_count.py [FILE...]

For each FILE, print its line count, word count and name, separated by spaces. Words are separated
by any whitespace. After several files, print their sums with the name `total`. With no FILE, read
stdin and print only the two counts.

If a FILE cannot be read, name it on stderr, go on to the next, and finally exit with status 1.
"""


def main():
    raise NotImplementedError


if __name__ == "__main__":
    main()
