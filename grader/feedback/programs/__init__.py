"""Examples for exercises whose tests run the file as a program."""
