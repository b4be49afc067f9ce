"""Secret quizzes, which students take from the server one question at a time."""
