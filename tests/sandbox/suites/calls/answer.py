KEPT = []
SHARED = [1]


def total(numbers, start=0):
    return sum(numbers, start)


def grow(numbers):
    numbers.append(len(numbers))


def to_floats(numbers):
    numbers[:] = map(float, numbers)


def itself(value):
    return value


def are_one(first, second):
    return first is second


def keep(numbers):
    KEPT.append(numbers)


def last_kept():
    return KEPT[-1]


def shared():
    return SHARED


def size_of_shared():
    return len(SHARED)


def empty_and_fail(numbers):
    numbers.clear()
    raise ValueError("emptied", 2)


def keep_and_fail(numbers):
    keep(numbers)
    raise KeyError("kept")


def fail_from(text):
    try:
        return int(text)
    except ValueError as error:
        raise TypeError(text) from error


def announce(text):
    print(text)
    return len(text)
