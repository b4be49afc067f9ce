#!/usr/bin/env python3
import sys
from pathlib import Path


def count_text(text):
    return len(text.splitlines()), len(text.split())


def main(filenames):
    if not filenames:
        print(*count_text(sys.stdin.read()))
        return 0
    exit_status = total_lines = total_words = 0
    for filename in filenames:
        try:
            line_count, word_count = count_text(Path(filename).read_text(encoding="utf-8"))
        except OSError as error:
            print(f"{filename}: {error.strerror}", file=sys.stderr)
            exit_status = 1
            continue
        print(line_count, word_count, filename)
        total_lines += line_count
        total_words += word_count
    if len(filenames) > 1:
        print(total_lines, total_words, "total")
    return exit_status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
