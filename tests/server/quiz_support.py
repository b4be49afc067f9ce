"""A secret quiz with every kind of question, and a student who knows its answers."""

import re

EXAM_SETTINGS = """
    title: Lists
    timezone: Europe/London
    count_quizzes: true
    assignments:
      lab:
        exercises: [total]
        quizzes: [exam]
"""
# Every text that must stay on the server until the close contains "hush".
EXAM_QUESTIONS = """
goals: {hush-goal: A hush goal}
questions:
  - id: hush-choice
    goal: hush-goal
    question: Which shape has six sides?
    answer: Hexagon
    wrong: [Octagon, {answer: Pentagon, explanation: Hush five.}]
    explanation: Hush six.
  - {question: Which have four sides?, answer: [Kite, Rhombus], wrong: [Circle, Triangle]}
  - {question: Every square is a rectangle., answer: true}
  - {question: Name the password., answer: hushword}
  - question: Fill in [[hushgap]] and [[2.5]].
  - {question: Put these in order., order: [Small, Large]}
  - {question: Match these., pairs: {Cat: Meow, Dog: Woof}}
  - values: {n: 3..900}
    question: What is twice {{ n }}?
    answer: "{{ 2 * n }}"
    explanation: Hush double.
  - {question: Why is it so?, model_answer: A hush reason.}
"""
_OPTION_KEYS = {
    "Which shape": ["Hexagon"],
    "Which have": ["Kite", "Rhombus"],
    "Put these": ["Small", "Large"],
    "Match these": ["Meow", "Woof"],
}
_TYPED_KEYS = {"Every": "true", "Name": "HushWord", "Fill": "hushgap; 5/2", "Why": "Because."}


def write_exam(rules=""):
    return {"quizzes/exam.yaml": f"title: The exam\nsecret: true\n{rules}{EXAM_QUESTIONS}"}


def find_right_answer(prompt, options_by_label):
    labels = {option: label for label, option in options_by_label.items()}
    for start, options in _OPTION_KEYS.items():
        if prompt.startswith(start):
            return " ".join(labels[option] for option in options)
    if match := re.match(r"What is twice (\d+)", prompt):
        return str(2 * int(match[1]))
    return _TYPED_KEYS[prompt.split()[0]]
