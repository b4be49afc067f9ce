"""In a tied vote you take a label that was voted for later. The smallest of the tied labels must
win, whatever the trees' order."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(reversed(dict.fromkeys(votes)), key=votes.count)
