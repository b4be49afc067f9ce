from median import median

from grader.plugin import compare, weight


def draw_numbers(rng):
    return ([rng.randint(0, 9) for _ in range(rng.randint(0, 4))],)


test_generated_lists = compare("median", draw_numbers, raises=ValueError, tolerance=0.01)


@weight(2)
def test_odd_length():
    assert median([9, 1, 5]) == 5


def test_even_length():
    assert median([4, 1, 3, 2]) == 2.5
