"""Fake LMS sites, which the tests and benchmarks/lms.py reach over HTTP on loopback."""
