from pytest import approx
from svm import hinge_loss, kernel_decision, margin, rbf_kernel, subgradient_step, support_vectors


def squared_product(a, b):
    return (a[0] * b[0]) ** 2


def test_the_nearest_row_sets_the_margin():
    assert margin([(1, 3), (-2, -1)], [1, -1], [3, 4], -5) == approx(2)


def test_one_support_vector_on_each_side():
    assert list(support_vectors([(0,), (2,), (4,), (9,)], [-1, -1, 1, 1], [1], -3)) == [1, 2]


def test_the_loss_and_its_penalty():
    assert hinge_loss([(3,), (1,)], [1, -1], [2], 0, 0.5) == approx(2.5)


def test_a_step_with_one_active_row():
    weights, bias = subgradient_step([(3,), (1,)], [1, -1], [2], 0, 0.5, 0.5)
    assert [*weights, bias] == approx([1.25, -0.25])


def test_the_rbf_kernel_fades_with_distance():
    assert rbf_kernel((0, 0), (1, 2), 0.2) == approx(0.3678794412)


def test_a_decision_from_two_support_vectors():
    assert kernel_decision([(1,), (2,)], [1, -1], [2, 0.5], 1, squared_product, (3,)) == approx(1)
