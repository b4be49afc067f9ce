"""You hold a vote on a row that has no voters. Skip a row that is in every sample."""

CARDS = ["out-of-bag", "input-checks"]


def out_of_bag_error(samples, predictions, labels):
    wrong = [
        _winner(_out_of_bag_votes(samples, predictions, row)) != label
        for row, label in enumerate(labels)
    ]
    return sum(wrong) / len(wrong)
