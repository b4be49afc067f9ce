from median import median


def test_one_number():
    assert median([4]) == 4
