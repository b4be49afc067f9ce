"""Exports final scores as files that Canvas and Moodle import."""
