"""Numeric keys at every magnitude."""

from decimal import Decimal
from random import Random

import pytest

from grader.util.errors import UserError


def get_accepted(question, responses):
    return [
        response
        for response in responses
        if question.compute_credit(question.parse_response(response, {}))
    ]


def draw_variants(item):
    return [item.draw_question(variant) for variant in range(item.variant_count)]


@pytest.mark.parametrize(
    ("key", "correct", "incorrect"),
    [
        ("1.6e-19", ["1.6E-19", "16e-20", "1,62e-19"], ["0", "-1.6e-19", "3e-13", "1.7e-19"]),
        ("1.60e-19", ["1.602e-19"], ["1.61e-19"]),
        ("1.00e-3", ["0.001", "1/1000"], ["1.4e-3"]),
        ("1.234e-11", ["0.00000000001234"], ["1.2e-11"]),
        ("1e-400", ["10e-401"], ["0", "1e-401"]),
        ("1e400", ["10e399"], ["1e399"]),
        ("0", ["0e5"], ["1e-400"]),
        ("1/3000", ["0.000333", "2/6000"], ["0", "-0.0001", "0.0003"]),
        ("9007199254740993", ["9,007,199,254,740,993"], ["9007199254740992"]),
        ("1234567890123.45", ["1234567890123.450"], ["1234567890123.46"]),
        ("0.3333333333333333", ["1/3"], ["0.3333"]),
        ("1.6e-19\ntolerance: 1e-21", ["1.61e-19"], ["1.62e-19"]),
        ("1e20\ntolerance: 1", ["100000000000000000001"], ["100000000000000000002"]),
        ("[1.6e-19, e]", ["16e-20"], ["0"]),
        ("n!", ["N!"], ["n"]),
    ],
)
def test_key_accepts_only_its_own_value(load_item, key, correct, incorrect):
    question = load_item(f"question: Q\nanswer: {key}").draw_question(0)
    assert get_accepted(question, correct + incorrect) == correct


@pytest.mark.parametrize(
    ("key", "correct", "incorrect"),
    [
        ("18446744073709551616", ["18446744073709551616.0"], ["18446744073709551615"]),
        ("1e-400", ["0.1e-399"], ["0"]),
        ("0.33333333333333", ["1/3"], ["0.333"]),
        ("2/3", ["4/6", "0.6666666666666666"], ["0.667"]),
    ],
)
def test_gap_accepts_only_its_own_value(load_item, key, correct, incorrect):
    question = load_item(f"question: Q [[{key}]]").draw_question(0)
    assert get_accepted(question, correct + incorrect) == correct


def test_adjacent_value_is_rejected_at_any_magnitude(load_item):
    random = Random(0)
    for _ in range(60):
        mantissa, exponent = random.randrange(1, 10**5) * 10 + 3, random.randrange(-60, 60)
        key, *others = (Decimal(n).scaleb(exponent) for n in (mantissa, mantissa + 10, -mantissa))
        question = load_item(f"question: Q\nanswer: {key:e}").draw_question(0)
        correct = [f"{key:f}", f"{key:E}", question.format_solution()]
        assert get_accepted(question, [*correct, "0", *map(str, others)]) == correct


@pytest.mark.parametrize("expression", ["n * 1.6e-19", "1.6e-19 / n", "0.0004 / n"])
def test_small_computed_key_has_significant_figures(load_item, expression):
    item = load_item(f"values: {{n: 1..9}}\nquestion: Q {{{{n}}}}\nanswer: '{{{{{expression}}}}}'")
    for question in draw_variants(item):
        key = float(question.value)
        correct = [repr(key), question.format_solution()]
        assert get_accepted(question, [*correct, "0", repr(-key), repr(key * 1.1)]) == correct


@pytest.mark.parametrize("precision", ["", "decimals: 3"])
def test_float_residue_in_a_computed_key_counts_as_zero(load_item, precision):
    source = "values: {n: 1..4}\nquestion: Q {{n}}\nanswer: '{{ n * 0.1 - 0.3 }}'\n" + precision
    question = next(q for q in draw_variants(load_item(source)) if q.prompt == "Q 3")
    assert question.value != 0
    assert get_accepted(question, ["0"]) == ["0"]
    assert question.format_solution() == "0.000"


@pytest.mark.parametrize("precision", ["decimals: 2", "tolerance: 0.01"])
def test_precision_that_hides_the_key_is_an_error(load_item, precision):
    with pytest.raises(UserError, match=r"line 5: .* accepts 0 for the answer 1\.6e-19"):
        load_item(f"question: Q\nanswer: 1.6e-19\n{precision}")


def test_percentage_mistake_matches_a_decimal_response(load_item):
    source = "question: Q\nanswer: 0.278\nmistakes: [{answer: 72.2%, explanation: Subtract.}]"
    assert load_item(source).draw_question(0).get_feedback(("0.722",)) == ["Subtract."]
