# A view of an array is passed as a contiguous copy.
def set_then_read(target, source):
    target[0] = 9
    return source[0]
def is_contiguous(numbers): return numbers.flags.c_contiguous
