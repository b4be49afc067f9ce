from entropy import entropy, gain_ratio, information_gain

from grader.plugin import compare, same

# The three outlooks of the well-known table of fourteen days of tennis.
OUTLOOK = [list("nnnyy"), list("yyyy"), list("yyynn")]


def test_entropy_of_no_labels():
    assert same(entropy([]), 0.0)
    assert entropy([0, 1]) != 0


def test_entropy_of_one_class():
    assert same(entropy([7, 7, 7]), 0.0)
    assert entropy([7, 7, 8]) != 0


def test_entropy_of_two_classes():
    assert same(entropy(list("abbbbb")), 0.6500224216483541)


def test_entropy_of_many_classes():
    assert same([entropy([0, 1, 2, 3]), entropy(list("abcdefgh"))], [2.0, 3.0])


def test_gain_weighs_each_group_by_its_size():
    assert same(information_gain(OUTLOOK), 0.2467498197744391)


def test_gain_with_empty_groups():
    assert same(information_gain([["a"], [], ["b"]]), 1.0)
    assert same(information_gain([[], []]), 0.0)
    assert same(information_gain([]), 0.0)


def test_ratio_divides_by_the_split_information():
    assert same(gain_ratio(OUTLOOK), 0.1564275624211752)


def test_ratio_with_empty_groups():
    assert same(gain_ratio([[True] * 99, [], [False]]), 1.0)
    assert same(gain_ratio([[], [0, 1], [0, 1]]), 0.0)


def test_ratio_of_a_question_that_divides_nothing():
    assert same(gain_ratio([["a", "b"], []]), 0.0)
    assert same(gain_ratio([]), 0.0)
    assert gain_ratio([["a"], ["b"]]) != 0


def some_classes(rng):
    return rng.choice([["a", "b"], ["a", "ab", "A"], [0, 1], [-1, 0, 2, 5, 999], [True, False]])


def some_labels(rng):
    return (rng.choices(some_classes(rng), k=rng.choice([0, 1, 2, 2, 3, 3, 4, 5, 9, 40])),)


def some_groups(rng):
    classes, largest = some_classes(rng), rng.choice([2, 3, 8])
    sizes = [rng.randint(0, largest) for _ in range(rng.choice([1, 2, 2, 2, 3, 3, 5]))]
    return ([rng.choices(classes, k=size) for size in sizes],)


test_entropy_of_generated_labels = compare("entropy", some_labels, cases=30, weight=2)
test_gain_of_generated_groups = compare("information_gain", some_groups, cases=30, weight=4)
test_ratio_of_generated_groups = compare("gain_ratio", some_groups, cases=30, weight=3)
