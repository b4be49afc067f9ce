"""The QTI export, read as Canvas's importer reads it (gems/plugins/qti_exporter)."""

import zipfile
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from helpers import ROOT

from grader.course.model import load_course
from grader.study.quiz.api import open_quiz
from grader.study.quiz.qti import write_qti


def export_quizzes(course, tmp_path):
    """Return each quiz's (assessment, settings) by title, and the warnings as one text."""
    warnings = write_qti(course, course.get_assignment(None), tmp_path / "qti.zip")
    with zipfile.ZipFile(tmp_path / "qti.zip") as archive:
        roots = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    for root in roots.values():
        for element in root.iter():
            element.tag = element.tag.partition("}")[2]
    quizzes = {}
    for resource in roots["imsmanifest.xml"].findall(".//resource[@type='imsqti_xmlv1p2']"):
        assessment = roots[resource.find("file").get("href")].find("assessment")
        settings = roots[f"{assessment.get('ident')}/assessment_meta.xml"]
        quizzes[assessment.get("title")] = assessment, settings
    return quizzes, "\n".join(warnings)


@pytest.fixture
def export_quiz(create_course, tmp_path):
    def export_quiz(*questions, settings=""):
        text = f"{settings}\nquestions:\n" + "".join(f"- {{{source}}}\n" for source in questions)
        quizzes, warnings = export_quizzes(create_course(text), tmp_path)
        return *quizzes["q"], warnings

    return export_quiz


def get_field(item, label):
    return item.findtext(f".//qtimetadatafield[fieldlabel='{label}']/fieldentry")


def list_correct_options(item):
    texts = {o.get("ident"): o.findtext(".//mattext") for o in item.iter("response_label")}
    conditions = item.findall(".//respcondition[setvar]/conditionvar")
    tests = [t for c in conditions for t in (*c.findall("varequal"), *c.findall("and/varequal"))]
    return [texts[test.text] for test in tests]


def test_the_bundled_quizzes_keep_their_totals_and_unique_ids(tmp_path):
    course = load_course(ROOT)
    quizzes, _ = export_quizzes(course, tmp_path)
    quiz = open_quiz(course, "level-check")
    section = quizzes[quiz.title][0].find("section")
    points = [float(get_field(item, "points_possible")) for item in section.findall("item")]
    points += [float(group.findtext(".//points_per_item")) for group in section.findall("section")]
    assert (len(points), sum(points)) == (len(quiz.items), quiz.max_score)
    group = section.find("section[@title='gini-of-a-group']")
    assert group.findtext(".//selection_number") == "1"
    assert len({item.findtext(".//mattext") for item in group.iter("item")}) == 10
    ids = [item.get("ident") for root, _ in quizzes.values() for item in root.iter("item")]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("source", "type_name", "correct_options"),
    [
        ('options: [a < b, "<i>", c], answer: a < b', "multiple_choice", {"a < b"}),
        ("options: [p, q, r], answer: [p, r]", "multiple_answers", {"p", "r"}),
        ("answer: false", "true_false", {"False"}),
        ('answer: "yes"', "multiple_choice", {"Yes"}),
        ("model_answer: Because.", "essay", set()),
    ],
)
def test_each_kind_has_its_type_and_key(export_quiz, source, type_name, correct_options):
    item, _, _ = export_quiz(f"question: Q, {source}")
    assert get_field(item, "question_type") == f"{type_name}_question"
    assert set(list_correct_options(item)) == correct_options


def test_an_order_becomes_a_matching_that_does_not_reveal_the_key(export_quiz):
    item, _, warnings = export_quiz("id: x, question: Q, order: [one, two, three]")
    assert list_correct_options(item) == ["one", "two", "three"]
    options = [text.text for text in item.find(".//render_choice").iter("mattext")]
    assert options != ["one", "two", "three"]
    assert "places to steps: q/x." in warnings


def test_a_gap_is_not_confused_with_the_authors_brackets(export_quiz):
    item, _, _ = export_quiz('question: "xs[gap1] < [[1/2|half]]"')
    assert item.findtext(".//mattext") == "<div>xs[gap1] &lt; [gapx1]</div>"
    options = item.findall(".//response_lid[@ident='response_gapx1']//response_label//mattext")
    assert [option.text for option in options] == ["1/2", "0.5", "half"]


@pytest.mark.parametrize(("answer", "mistake"), [("7", "8"), ("mean", "mode")])
def test_a_typed_mistake_is_omitted_since_canvas_would_accept_it(export_quiz, answer, mistake):
    mistakes = f"mistakes: [{{answer: {mistake}, explanation: No.}}]"
    item, _, warnings = export_quiz(f"id: x, question: Q, answer: {answer}, {mistakes}")
    assert [test.text for test in item.iter("varequal")] == [answer]
    assert "only for options: q/x." in warnings


@pytest.mark.parametrize(
    ("answer", "typed", "wrong", "unit"),
    [
        ("5/18", "0.278", "0.277", None),
        ("-2.5, tolerance: 0.1", "-2.6", "-2.61", None),
        ("0.123456", "12.3456", "12.3457", "1e-2"),
        ("1.6e-19", "1.6", "0", "1e-19"),
        ("6.022e23", "6.022", "6.023", "1e23"),
    ],
)
def test_a_number_survives_rounding_to_four_places(export_quiz, answer, typed, wrong, unit):
    item, _, _ = export_quiz(f"question: Q, answer: {answer}")
    low, high = (Fraction(item.findtext(f".//{tag}")) for tag in ("vargte", "varlte"))
    assert low <= round(Fraction(typed), 4) <= high
    assert not low <= round(Fraction(wrong), 4) <= high
    prompt = item.findtext(".//mattext")
    assert f"units of {unit}:" in prompt if unit else "units" not in prompt


def test_a_long_integer_is_compared_as_text(export_quiz):
    item, _, _ = export_quiz("question: Q, answer: 123456789012345678")
    assert get_field(item, "question_type") == "short_answer_question"
    assert item.findtext(".//varequal") == "123456789012345678"


def test_a_pool_never_draws_one_template_twice(export_quiz):
    fixed = [f"id: f{number}, question: Q{number}, answer: 1" for number in range(3)]
    assessment, _, _ = export_quiz(*fixed, settings="draw: 2")
    assert [number.text for number in assessment.iter("selection_number")] == ["2"]
    variants = "id: v, variants: [{question: A, answer: 1}, {question: B, answer: 2}]"
    assessment, _, warnings = export_quiz(*fixed, variants, settings="draw: 2")
    assert [number.text for number in assessment.iter("selection_number")] == ["1", "1"]
    groups = assessment.findall("section/section")
    titles = [[item.get("title") for item in group.iter("item")] for group in groups]
    assert titles == [["f0", "f1"], ["f2", "v (1)", "v (2)"]]
    assert "cannot nest groups" in warnings


@pytest.mark.parametrize(("option", "is_shuffled"), [("r", "true"), ("None of these", "false")])
def test_canvas_shuffles_only_if_no_option_is_fixed(export_quiz, option, is_shuffled):
    _, settings, _ = export_quiz(f"question: Q, options: [p, q, {option}], answer: p")
    assert settings.findtext("shuffle_answers") == is_shuffled
    assert settings.findtext("available") == "false"


def test_a_secret_quiz_keeps_its_limits_and_hides_its_results(export_quiz):
    rules = "secret: true\ntime_limit: 90 minutes\ncloses: 2027-03-01 12:00 +01:00"
    _, settings, warnings = export_quiz("question: Q, answer: 1", settings=rules)
    names = ("allowed_attempts", "time_limit", "lock_at", "unlock_at", "hide_results")
    assert [*map(settings.findtext, names)] == ["1", "90", "2027-03-01T11:00:00", None, "always"]
    assert "keep it from students" in warnings
