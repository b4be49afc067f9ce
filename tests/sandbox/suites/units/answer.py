def half(number):
    if number % 2:
        raise ValueError(f"{number} is odd")
    return number // 2


def empty(items):
    while items:
        items.pop()
