"""Finding, loading and copying a course directory."""
