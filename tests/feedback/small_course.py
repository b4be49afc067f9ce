"""A course of three exercises (stats, peak and plain), for the feedback and `check` tests."""

from helpers import write_files

STUB = '''\
def total(numbers):
    """The sum."""
    raise NotImplementedError


def mean(numbers, empty=None):
    """The mean. With no numbers it is `empty`, or a ValueError if that is None."""
    raise NotImplementedError
'''

CORRECT_SOLUTION = """\
def total(numbers):
    return sum(numbers)


def mean(numbers, empty=None):
    if numbers:
        return total(numbers) / len(numbers)
    if empty is None:
        raise ValueError("no numbers")
    return empty
"""

COURSE_FILES = {
    "exercises/stats.py": STUB,
    "exercises/checks/test_stats.py": """
        from stats import total

        def test_one_number():
            assert total([4]) == 4
        """,
    "solutions/stats/stats.py": CORRECT_SOLUTION,
    "solutions/stats/exercise.yaml": """
        hints: [Add them up., Count them., Mind the empty list.]
        forbid: {imports: [statistics]}
        """,
    "solutions/stats/test_stats.py": """
        from grader.plugin import compare
        from stats import mean, total

        def some_numbers(rng):
            return ([rng.randint(-9, 9) for _ in range(rng.randint(0, 9))],)

        def test_a_secret():
            assert total([424242, 1]) == 424243

        def test_by_keyword():
            assert mean([], empty=7) == 7

        test_totals = compare("total", some_numbers)
        test_means = compare("mean", some_numbers, raises=ValueError)
        """,
    "solutions/stats/mistakes/floor.py": '''
        """Use / and not //."""

        CARDS = ["division"]

        def mean(numbers, empty=None):
            if numbers:
                return total(numbers) // len(numbers)
            raise ValueError
        ''',
    "solutions/stats/mistakes/empty_is_one.py": '''
        """Nothing adds up to 0."""

        def total(numbers):
            return sum(numbers) if numbers else 1
        ''',
    "solutions/stats/mistakes/remembers.py": '''
        """A default value is made only once."""

        def total(numbers, seen=[]):
            seen += numbers
            return sum(seen)
        ''',
    "exercises/peak.py": "def peak(numbers):\n    pass\n",
    "solutions/peak/peak.py": "def peak(numbers):\n    return numbers.index(max(numbers))\n",
    "solutions/peak/test_peak.py": """
        from grader.plugin import compare

        def few_values(rng):
            return ([rng.randint(0, 3) for _ in range(rng.randint(1, 6))],)

        def as_high(arguments, got, expected):
            return arguments[0][got] == arguments[0][expected]

        test_peaks = compare("peak", few_values, judge=as_high)
        """,
    "solutions/peak/mistakes/smallest.py": '''
        """Look for the largest."""

        def peak(numbers):
            return numbers.index(min(numbers))
        ''',
    "exercises/plain.py": "def area(width, height):\n    pass\n",
    "exercises/checks/test_plain.py": """
        from plain import area

        def test_a_square():
            assert area(3, 3) > 8
        """,
    "solutions/plain/plain.py": """
        def area(width, height):
            return width * height

        class Box:
            def volume(self):
                return 1
        """,
    "solutions/plain/test_plain.py": """
        import plain

        def test_area():
            assert plain.area(313370000000000, 2) == 626740000000000

        def test_volume():
            assert plain.Box().volume() == 1
        """,
}


def write_course(root, **solutions):
    """Write the course, and return `root`. Each keyword replaces that exercise's stub."""
    solution_files = {f"exercises/{name}.py": source for name, source in solutions.items()}
    return write_files(root, COURSE_FILES | solution_files)


def modify_solution(old, new):
    """Return the correct solution of `stats` with `old` replaced by `new`."""
    assert old in CORRECT_SOLUTION
    return CORRECT_SOLUTION.replace(old, new)
