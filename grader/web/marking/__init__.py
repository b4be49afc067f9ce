"""The marking pages, as a blueprint that `grader review` and the class server both mount."""
