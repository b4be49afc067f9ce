from helpers import create_exercise_files, run_grader, write_files


def test_verbose_shows_an_exception_that_a_worker_discards(tmp_path):
    suite = """
        from grader.plugin import compare
        test_it = compare("f", lambda rng: (), judge=lambda args, got, expected: got[0] == 1)
    """
    files = create_exercise_files("sums", "def f(): return [1]", suite, stub="def f(): return 5")
    write_files(tmp_path, files)
    assert "could not" not in run_grader("check", cwd=tmp_path).stderr
    for arguments in (("check", "--verbose"), ("--verbose", "check")):
        log = run_grader(*arguments, cwd=tmp_path).stderr
        assert "could not judge a result of f" in log
        assert "TypeError" in log
