"""The full screen of `grader check --watch` at a terminal."""
