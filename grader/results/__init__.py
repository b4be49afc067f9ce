"""Results as data, and the sentences that describe them."""
