"""Quiz file syntax, templates, text layout and the error messages for authors."""

import tracemalloc

import pytest
from helpers import write_files

from grader.study.quiz.api import verify_quizzes
from grader.study.sources import find_deck_paths, find_quiz_paths
from grader.study.text_layout import format_for_terminal, format_html
from grader.util.errors import UserError

ONE_QUESTION_QUIZ = "questions:\n  - id: a\n    question: Q\n    answer: 1\n"


def draw_variants(item):
    return [item.draw_question(variant) for variant in range(item.variant_count)]


@pytest.mark.parametrize(
    ("source", "line", "expected_text"),
    [
        ("question: Q\nanswr: 1", 4, "Did you mean 'answer'"),
        ("answer: 1", 3, "Add 'question"),
        ("question: Q", 3, "no right answer"),
        ("question: Q\nwrong: [a, b]", 3, "no right answer"),
        ("question: Q\nanswer:\nwrong: [a, b]", 4, "no option is right"),
        ("question: Q\nanswer: pear\noptions: [pears, fig]", 4, "Did you mean 'pears'"),
        ("question: Q\nanswer: [a, b]\noptions: [a, b]", 4, "every option is right"),
        ("question: Q\nanswer: a b\nwrong:\n- c\n- a  b", 7, "appears twice"),
        ("question: Q\nanswer: a\nwrong:\n- Gini: a measure", 6, "quote it"),
        ("question: Q\nanswer: 1,000", 4, "Write 1000 or 1.000"),
        ("question: Q\nanswer: #1", 4, "needs quotes"),
        ("question: Q\nanswer: true\ndecoys: x", 5, "no place in a true-false"),
        ("question: Q\ntype: essay", 4, "unknown type"),
        ("question: Q\norder: [a]", 4, "two or more"),
        ("question: A [[]] B", 3, "[[word]]"),
        ("question: Q\nmodel_answer: A\npoints: 2", 5, "Remove 'points'"),
        ("question: Q {{ x }}\nanswer: 1", 3, "needs 'values:'"),
        ("values: {x: 1..3}\nquestion: Q\nanswer: {{ x }}", 5, "must be in quotes"),
        ("values: {x: 1..3}\nquestion: Q {{ y }}\nanswer: 1", 4, "'y' is undefined"),
        ("values:\n  x: y\nquestion: Q\nanswer: 1", 4, "'y' is undefined"),
        ("values:\n  x: 2^3\nquestion: Q\nanswer: 1", 4, "written **"),
        ("values:\n  x: (-1) ** 2\n  y: -x ** 2\nquestion: Q\nanswer: 1", 5, "two ways"),
        ("values:\n  x: 5..1\nquestion: Q\nanswer: 1", 4, "no number is from 5 to 1"),
        ("values: {x: 1..3}\nrequire: x > 3\nquestion: Q\nanswer: 1", 4, "does not hold"),
        ("values: {x: 0}\nquestion: Q\nanswer: '{{ 1 / x }}'", 5, "divides by zero"),
        ("values: {x: 1}\nquestion: Q\nanswer: '{{ x }}'\nwrong: '1'", 6, "had a single answer"),
    ],
)
def test_error_includes_the_line_and_the_fix(load_item, source, line, expected_text):
    with pytest.raises(UserError) as raised:
        draw_variants(load_item(source))
    assert f"q.yaml, line {line}: " in str(raised.value)
    assert expected_text in str(raised.value)


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (
            ONE_QUESTION_QUIZ + "  - id: a\n    question: R\n    answer: 2",
            "line 5: the id 'a' is already used",
        ),
        (
            "goals: {gini: G}\n" + ONE_QUESTION_QUIZ + "    goal: ginni",
            "line 6: 'ginni' is not under",
        ),
        ("goals: {gini: G}\n" + ONE_QUESTION_QUIZ, "line 1: no scored question"),
        (
            "goals: {g: {cards: [nope]}}\n" + ONE_QUESTION_QUIZ + "    goal: g",
            "line 1: there is no card 'nope'",
        ),
        ("pass_mark: 7\n" + ONE_QUESTION_QUIZ, "line 1: 7 may be points or per cent"),
        ("questions:\n", "line 1: list from 1 to"),
        ("title: T\n", "needs a top-level"),
        (ONE_QUESTION_QUIZ + "cards: []", "has both"),
        (ONE_QUESTION_QUIZ + "    variants: [{answer: 2}, {answer: ''}]", "line 5: this is empty"),
        ("questions:\n- {values: {x: 1..9}, question: Q, answer: '{{x}}'}", "different answers"),
    ],
)
def test_verify_reports_an_invalid_quiz(create_course, text, expected_text):
    [problem] = verify_quizzes(create_course(text))
    assert expected_text in problem


@pytest.mark.parametrize(
    "template",
    [
        "{{ 9 ** (9 ** 9) }}",
        "{{ ((9 ** 999) ** 999) ** 999 }}",
        "{{ 'x' * 10 ** 8 }}",
        "{{ 10 ** 8 * [0] }}",
        "{{ range(10 ** 15) | length }}",
        "{{ sum(range(10 ** 15)) }}",
        "{% for a in range(999) %}{% for b in 'x' * 4000 %}{% endfor %}{% endfor %}",
        "{% for a in range(999) %}" + "long text " * 9 + "{% endfor %}",
        "{% set a = 'xx' %}" + "{% set a = a ~ a %}" * 60,
        "{% set a = [0] %}" + "{% set a = [a, a] %}" * 60 + "{{ a }}",
        "{% set a = 99 %}" + "{% set a = a * a %}" * 60,
        "{{ '%99999999d' % 1 }}",
        "{{ '%*d' | format(99999999, 1) }}",
        "{{ '%99999999d' is odd }}",
        "{{ '{:99999999}'.format(1) }}",
        "{{ (['{:99999999}'] | map(attribute='format') | first)(1) }}",
        "{{ 'x'.ljust(10 ** 8) }}",
        "{{ 'x' | center(10 ** 8) }}",
        "{{ 1 | round(-10 ** 8) }}",
        "{% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }}",
        "{% for a in [1] recursive %}{{ loop([1, 1]) }}{% endfor %}",
        "{% set integer.a = 1 %}",
        "{% set a %}b{% endset %}",
        "{% include 'q.yaml' %}",
        "{{ ''.__class__ }}",
        "{{ integer.__globals__ }}",
        "{{ " + "(" * 2000 + "1" + ")" * 2000 + " }}",
    ],
    ids=lambda template: template[:40],
)
def test_template_limits_are_enforced(load_item, template):
    item = load_item(f"values: {{x: 1}}\nquestion: |\n  Q {template}\nanswer: 1")
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match="line 4: "):
            item.draw_question(0)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30_000_000  # refused before the value is built, and not after


def test_values_accept_ranges_lists_expressions_and_comprehensions(load_item):
    item = load_item("""
        values:
          a: 2..3
          colour: [red, no]
          half: "{{ a / 2 }}"
          sums: x + y for x, y in zip([0.1, 1], [0.2, a])
        question: "{{ a }} {{ colour }} {{ half }} {% for s in sums %}{{ loop.index }}:{{ s }};{% endfor %}"
        answer: "{{ half }}"
    """)  # noqa: E501
    questions = draw_variants(item)
    assert {question.prompt for question in questions} == {
        f"{a} {colour} {half} 1:0.3;2:{a + 1};"
        for a, half in ((2, "1"), (3, "1.5"))
        for colour in ("red", "no")
    }
    assert {question.decimals for question in questions} == {3}


def test_duplicate_options_cause_a_redraw(load_item):
    item = load_item("""
        values: {a: 1..3, b: 1..3}
        question: "{{ a }} over {{ b }}?"
        answer: "{{ a / b }}"
        wrong: ["{{ b / a }}", "{{ a }}"]
    """)
    prompts = {question.prompt for question in draw_variants(item)}
    assert prompts == {"1 over 2?", "1 over 3?", "2 over 3?", "3 over 2?"}


def test_consecutive_seeds_cover_every_variant(load_item):
    item = load_item("values: {a: 1..999}\nquestion: Q {{ a }}\nanswer: 1")
    assert sorted(item.select_variant(seed) for seed in range(7, 47)) == [*range(40)]


def test_file_kind_is_detected_in_any_yaml_layout(create_course):
    course = create_course(b"\xef\xbb\xbfQuestions:\r\n- question: Q\r\n  answer: 1\r\n")
    others = {
        "flow.yml": '{"questions": []}',
        "deck.yaml": "title: 'a\nquestions: b'\ncards: []",
        "indented.yaml": b"  cards: []",
    }
    write_files(course.root / "quizzes", others)
    assert [*find_quiz_paths(course)] == ["flow", "q"]
    assert [*find_deck_paths(course)] == ["deck", "indented"]
    write_files(course.root / "quizzes", {"q.yml": ONE_QUESTION_QUIZ})
    with pytest.raises(UserError, match="same name"):
        find_quiz_paths(course)


def test_prose_is_wrapped_and_verbatim_lines_are_unchanged():
    verbatim_lines = ["    y = f(x)  # " + "long " * 9 + "line", "| a | b |", "sleep   4   5"]
    text = "Take x[i] and 2*p*q, which is at most 1 - 1/c \x1b[2J\n" + "\n".join(verbatim_lines)
    assert format_for_terminal(text + "\n```\nif a:\n```", width=40).split("\n") == [
        "Take x[i] and 2*p*q, which is at most",
        "1 - 1/c \\x1b[2J",
        *verbatim_lines,
        "if a:",
    ]


def test_hard_wrapped_prose_is_reflowed():
    text = "word " * 11 + "word\nend.\nShort\nlines"
    assert format_for_terminal(text, "a) ", 79) == "a) " + "word " * 12 + "end.\n   Short\n   lines"


def test_a_bar_or_a_doubled_space_does_not_make_a_table():
    assert (
        format_for_terminal("P(a | b) and  P(c | d) differ", width=12)
        == "P(a | b) and\nP(c | d)\ndiffer"
    )
    table = "sleep   4    5    6\nalert   no   no   yes"
    assert format_for_terminal(table, width=12) == table


def test_html_is_escaped():
    assert (
        format_html("a < b\n\n    x & y\n    <i>")
        == "a &lt; b<pre>    x &amp; y\n    &lt;i&gt;</pre>"
    )
