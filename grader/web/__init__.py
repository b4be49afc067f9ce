"""Flask plumbing that every served page shares, and the marking pages."""
