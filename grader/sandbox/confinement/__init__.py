"""Restrictions that are applied to a guest process before any student code runs."""
