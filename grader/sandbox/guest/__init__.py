"""Code that shares a process with the student's code. Security never depends on it."""
