"""Routes the programs that a test starts to confined guests."""
