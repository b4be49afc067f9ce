"""Exports to learning management systems: Canvas, Moodle and Gradescope."""
