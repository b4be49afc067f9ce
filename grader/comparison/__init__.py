"""Compares a student's function with the reference on generated inputs."""
