"""Runs a student's files in a confined process (the guest) that a trusted process supervises.

protocol/       Both sides: messages, value encoding and proxies.
confinement/    Trusted; applied before any student code runs.
guest/          Untrusted; shares a process with the student's code.
fork_server.py  Applies the confinement and forks guests.
supervisor/     Trusted: starts guests, enforces limits and validates every message.
"""
