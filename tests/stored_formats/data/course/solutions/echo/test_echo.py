import random

from echo import echo

from grader.plugin import compare


def draw_number(rng):
    return (int(rng.random() * 10**6),)


test_generated_numbers = compare("echo", draw_number, cases=3, integers=True)


def test_unseeded_random():
    number = int(random.random() * 10**6)
    assert echo(number) == number
