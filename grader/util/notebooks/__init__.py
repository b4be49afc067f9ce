"""Jupyter notebooks: their file format, their conversion to Python source, and its locations."""
