"""`grader verify`: checks that a suite accepts the reference and rejects wrong solutions.

`handlers` and `survivor_analysis` run in a worker, and the rest in the command.
"""
