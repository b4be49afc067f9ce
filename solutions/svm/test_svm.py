import math

from svm import hinge_loss, kernel_decision, margin, rbf_kernel, subgradient_step, support_vectors

from grader.plugin import Code, compare, same

# With weights [3, 4] and bias -5, the scores are 10, -10, 20 and -15.
ROWS = [(1, 3), (1, -2), (3, 4), (-2, -1)]
LABELS = [1, -1, 1, -1]
KERNELS = [
    Code("lambda a, b: a[0] * b[0]"),
    Code("lambda a, b: (1 + a[-1] * b[-1]) ** 2"),
    Code("lambda a, b: 1 / (1 + math.dist(a, b))"),
]


def test_the_margin_does_not_depend_on_the_scale_of_the_weights():
    assert same([margin(ROWS, LABELS, [3, 4], -5), margin(ROWS, LABELS, [30, 40], -50)], [2, 2])
    assert same(margin([(0, 0, 0, 0, 2e8)], [1], [0, 0, 0, 0, 5e-9], 0), 2e8)


def test_a_row_on_the_wrong_side_makes_the_margin_negative():
    assert same(margin(ROWS, [1, -1, 1, 1], [3, 4], -5), -3)


def test_every_row_on_the_margin_is_a_support_vector():
    assert same(support_vectors(ROWS, LABELS, [3, 4], -5), [0, 1], integers=True)
    assert same(support_vectors(ROWS[::-1], LABELS[::-1], [3, 4], -5), [2, 3])


def test_support_vectors_allow_for_rounding_and_no_more():
    assert same(support_vectors([(0.1,), (0.7,), (0.9,)], [-1, 1, 1], [1], -0.4), [0, 1])
    # A small margin exposes an absolute tolerance above 1e-9, and a large one a relative tolerance.
    rows = [(1e-5 + 5e-9,), (1e-5,), (1e-5 + 1e-10,)]
    assert same(support_vectors(rows, [1, 1, 1], [1], 0), [1, 2])
    assert same(support_vectors([(0.5 + 1e-6,), (0.5,)], [1, 1], [1], 0), [1])


def test_hinge_loss_charges_rows_inside_the_margin():
    assert same(hinge_loss([(0.5,), (4,), (2,)], [1, 1, -1], [1], 0, 0), 3.5 / 3)


def test_the_penalty_spares_the_bias():
    assert same(hinge_loss(ROWS, LABELS, [3, 4], -5, 0.2), 2.5)


def test_a_step_divides_by_all_the_rows():
    assert same(subgradient_step([(4, 2), (0, 9)], [-1, 1], [0, 1], 1, 0, 1), ([-2, 0], 0.5))


def test_a_row_at_exactly_1_is_not_active():
    assert same(subgradient_step([(1,)], [1], [2], -1, 0.5, 0.5), ([1.5], -1))
    assert same(subgradient_step([(0.999999,)], [1], [1], 0, 0, 1), ([1.999999], 1))


def test_the_rbf_kernel():
    assert same([rbf_kernel((1, 1), (4, 5), 0.04), rbf_kernel((2,), (2,), 9)], [1 / math.e, 1])


def test_a_kernel_separates_what_no_line_can():
    def kernel(a, b):
        return (a[0] * b[0] + a[1] * b[1]) ** 2

    model = ([(1, 1), (1, -1)], [1, -1], [0.25, 0.25], 0.5, kernel)
    assert same([kernel_decision(*model, (-2, -2)), kernel_decision(*model, (-2, 2))], [4.5, -3.5])


# Halves keep label * score exact, so that "exactly 1" means the same by any formula.
HALVES = [-2, -1, -1, -0.5, 0, 0, 0.5, 1, 1, 2, 3]


def some_rows(rng, values):
    count, width = rng.choice([1, 2, 2, 3, 3, 5, 8]), rng.choice([1, 1, 2, 2, 3])
    rows = [tuple(rng.choices(values, k=width)) for _ in range(count)]
    return rows, rng.choices([-1, 1], k=count)


def a_line(rng):
    values = rng.choice([HALVES, [-0.3, -0.1, 0.1, 0.2, 0.5, 0.7]])
    rows, labels = some_rows(rng, values)
    weights = rng.choices(HALVES, k=len(rows[0]))
    weights[rng.randrange(len(weights))] = rng.choice([-2, -1, 0.5, 1, 3])
    return rows, labels, weights, rng.choice(values)


def nearly_equal_distances(rng):
    """The distances differ by well under or well over 1e-9."""
    nearest = rng.choice([0, 1, 2])
    gaps = [0, *rng.choices([1e-10, 5e-9, 1e-7, 1e-5], k=rng.randint(1, 2))]
    rng.shuffle(gaps)
    return [(nearest + gap,) for gap in gaps], [1] * len(gaps), [1], 0


def no_line(rng):
    """Some have a line, so that an answer that always raises fails."""
    if rng.random() < 0.3:
        return [(rng.randint(1, 3),)], [1], [1], 0
    rows, labels = some_rows(rng, HALVES)
    return rows, labels, [0] * len(rows[0]), rng.choice(HALVES)


def a_line_and_a_penalty(rng):
    rows, labels = some_rows(rng, HALVES)
    weights = rng.choices(HALVES, k=len(rows[0]))
    return rows, labels, weights, rng.choice(HALVES), rng.choice([0, 0.1, 1, 2])


def a_step(rng):
    return *a_line_and_a_penalty(rng), rng.choice([0.1, 0.5, 1])


def two_rows(rng):
    width = rng.randint(1, 4)
    a, b = (tuple(rng.choices(HALVES, k=width)) for _ in range(2))
    return a, b, rng.choice([0.1, 0.5, 1])


def a_kernel_model(rng):
    vectors, labels = some_rows(rng, HALVES)
    alphas = rng.choices([0.5, 1, 2, 3], k=len(vectors))
    row = tuple(rng.choices(HALVES, k=len(vectors[0])))
    return vectors, labels, alphas, rng.choice(HALVES), rng.choice(KERNELS), row


test_margins_of_generated_lines = compare("margin", a_line, cases=20, weight=2)
test_support_of_generated_lines = compare(
    "support_vectors", a_line, cases=25, integers=True, weight=2
)
test_support_at_nearly_equal_distances = compare(
    "support_vectors", nearly_equal_distances, cases=15, weight=0.5
)
test_no_margin_without_a_line = compare("margin", no_line, cases=10, raises=ValueError, weight=0.5)
test_no_support_without_a_line = compare(
    "support_vectors", no_line, cases=10, raises=ValueError, weight=0.5
)
test_loss_of_generated_lines = compare("hinge_loss", a_line_and_a_penalty, cases=20, weight=2)
test_steps_from_generated_lines = compare("subgradient_step", a_step, cases=25, weight=3)
test_rbf_of_generated_rows = compare("rbf_kernel", two_rows, cases=10)
test_decisions_of_generated_models = compare("kernel_decision", a_kernel_model, cases=15, weight=2)
