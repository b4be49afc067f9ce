"""The output files of `grader grade`, and the directory that contains them."""
