"""Feedback beyond the score: a counterexample, a known mistake's advice, and static diagnostics.

`client` and `tasks` run in the command. The other modules run in a worker.
"""
