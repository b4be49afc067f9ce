"""The types whose values are copied between processes, and how each is encoded."""
