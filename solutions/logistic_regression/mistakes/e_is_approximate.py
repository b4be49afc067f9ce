"""Your sigmoid is slightly off, as when e is typed in as a short decimal. Use math.exp."""

CARDS = ["sigmoid"]


def sigmoid(z):
    return (1 + math.tanh(z * math.log(2.718) / 2)) / 2
