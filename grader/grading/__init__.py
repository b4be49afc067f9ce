"""Grades a class's download, reusing the cached results whose inputs have not changed."""
