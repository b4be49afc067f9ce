import pytest
from precision_recall import confusion_counts, precision_recall


def test_the_counts_come_as_tp_fp_fn_tn():
    assert tuple(confusion_counts([1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 1])) == (1, 2, 3, 0)


def test_every_other_label_is_negative():
    assert tuple(confusion_counts(["work"], ["news"], positive="spam")) == (0, 0, 0, 1)


def test_precision_comes_before_recall():
    assert tuple(precision_recall([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])) == pytest.approx((0.5, 0.25))


def test_a_zero_denominator_gives_zero():
    assert tuple(precision_recall([1, 0], [0, 0])) == pytest.approx((0.0, 0.0))


def test_lists_of_different_lengths_are_refused():
    with pytest.raises(ValueError):
        confusion_counts([1, 0], [1])
