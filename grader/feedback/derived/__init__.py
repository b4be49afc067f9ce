"""Derives practice cases from the calls that a plain suite makes to the reference."""
