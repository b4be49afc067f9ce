"""Review files, which hold markers' rubric choices and comments, and their scores."""
