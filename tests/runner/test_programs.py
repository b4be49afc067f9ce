"""Tests that run the student's file as a program get plain pytest's verdicts, or a named error."""

import pytest
from helpers import create_exercise_files, grade_class, run_in_process, write_files

SHOUT = """#!/usr/bin/env python3
import os, sys
if sys.argv[1:] == ["--fail"]:
    sys.exit("bad option")
if sys.argv[1:] == ["--chat"]:
    while line := input():
        print(line.upper())
    sys.exit(3)
output = open(os.environ["OUT"], "w") if "OUT" in os.environ else sys.stdout
for file in [open(name) for name in sys.argv[1:]] or [sys.stdin]:
    output.write(file.read().upper())
"""
SHOUT_SUITE = r"""
    import os, subprocess, sys
    from os import system
    from pathlib import Path
    from subprocess import PIPE, Popen, check_output, getoutput, getstatusoutput, run
    import pytest
    HERE = Path(__file__).parent

    @pytest.mark.parametrize("command", [
        ["./shout.py"], [sys.executable, "shout.py"], ["python3", "-B", "-W", "error", "shout.py"],
        ["python", "-um", "shout"], [sys.executable, HERE / "shout.py"], [HERE / "shout.py"],
        ["python3", "-c", "import shout"], ["sh", "-c", "./shout.py"],
    ])
    def test_argv(command):
        assert os.access("shout.py", os.X_OK)
        assert check_output(command, input="hi", text=True, timeout=60) == "HI"

    @pytest.mark.parametrize("command", [
        "./shout.py < inputs/one.txt", "echo 'one' | python3 shout.py", "./shout.py inputs/o*.txt",
        "cat inputs/one.txt | ./shout.py | cat", "./shout.py ../common/one.txt",
        "printf '%s\\n' one > a.txt && ./shout.py a.txt", "cd inputs; python3 ../shout.py one.txt",
        "./shout.py --fail 2>/dev/null || ./shout.py <<< one", "OUT=b ./shout.py <<< one; cat b",
        f'./shout.py "{HERE}/inputs/one.txt" 2>&1',
    ])
    def test_shell(command):
        assert getstatusoutput(command) == (0, Path("expected.txt").read_text().strip())

    def test_status_and_stderr():
        result = run(["./shout.py", "--fail"], capture_output=True, cwd=HERE)
        assert (result.returncode, result.stdout, result.stderr) == (1, b"", b"bad option\n")
        assert "FileNotFoundError" in getoutput("./shout.py nothing.txt")
        assert getoutput("./shout.py < inputs/one.txt") == "ONE"

    def test_unclosed_output_file(tmp_path):
        command = [sys.executable, HERE / "shout.py"]
        run(command, input=b"x", env=os.environ | {"OUT": "c"}, cwd=tmp_path, check=True)
        assert (tmp_path / "c").read_text() == "X"

    def test_system(capfd):
        Path("d.txt").write_text("d")
        assert system("./shout.py d.txt") == 0
        assert capfd.readouterr().out == "D"
        assert os.popen("./shout.py d.txt").read() == "D"

    def test_interactive():
        with Popen(["./shout.py", "--chat"], stdin=PIPE, stdout=PIPE, text=True) as process:
            print("a", file=process.stdin, flush=True)
            assert process.stdout.readline() == "A\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.01)
            assert process.communicate("b\n\n") == ("B\n", None)
        assert process.returncode == 3

    def test_file_named_on_stdin():
        code = "import shout; print(open(input()).read())"
        command = [sys.executable, "-c", code, "inputs/one.txt"]
        assert check_output(command, input=b"inputs/two.txt").split() == [b"ONE", b"two"]
"""
GREET = "def read(): return input()\nname = read()\nprint('Hello', name)\n"
GREET_SUITE = """
    import importlib, importlib.util, io, runpy, sys
    import pytest
    PATH = __file__.replace("test_greet", "greet")

    def run_spec(name):
        spec = importlib.util.spec_from_file_location(name, PATH)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return module.name

    @pytest.mark.parametrize("run", [
        lambda: importlib.import_module("greet").name,
        lambda: importlib.reload(importlib.import_module("greet")).name,
        lambda: runpy.run_module("greet", run_name="__main__")["name"],
        lambda: runpy.run_path("greet.py")["name"],
        lambda: runpy.run_path(PATH, run_name="__main__")["name"],
        lambda: run_spec("solution"),
        lambda: run_spec("__main__"),
    ])
    def test_it(run, monkeypatch, capsys):
        monkeypatch.setattr("sys.stdin", io.StringIO("Ada\\nAda\\n"))
        sys.modules.pop("greet", None)
        assert run() == "Ada"
        assert "Hello Ada" in capsys.readouterr().out
"""
ORDER = "if __name__ == '__main__':\n    print(min(2, 1))\n"
ORDER_SUITE = "import os\ndef test_it(): assert os.popen('python order.py').read() == '1\\n'"
ONE = "def one(): return 1\n"
FALLBACK_SUITE = """
    import runpy
    def test_it():
        if "one" not in runpy.run_path("fallback.py"):
            exec(open("fallback.py").read().strip(), {"path": __file__ + ".txt"})
"""
REFUSED_SUITES = {
    "substitution": ("def test_it(): subprocess.getoutput('echo $(ls)')", "uses '('"),
    "utility": ("def test_it(): os.system('python3 utility.py | sort')", "another program, sort"),
    "spawns": ("def test_it(): os.posix_spawn(sys.executable, ['x'], {})", "os.posix_spawn"),
    "outside": ("def test_it(): os.system(f'echo > {__file__}.txt')", "outside its working"),
    "driver": ("def test_it(): os.system('python3 test_driver.py')", "neither a student's file"),
    "executes": ("def test_it(): exec(open('executes.py').read(), {})", "in its own process"),
    "early": ("exec(open('early.py').read())\ndef test_it(): one()", "in its own process"),
    "copies": (
        "def test_it():\n shutil.copy(__file__.replace('test_cop', 'cop'), 'copy.py')\n"
        " assert os.system('python3 copy.py') == 0",
        "by its path",
    ),
}


def create_shout_files():
    return create_exercise_files("shout", SHOUT, SHOUT_SUITE) | {
        "solutions/shout/inputs/one.txt": "one\n",
        "solutions/shout/inputs/two.txt": "two\n",
        "solutions/shout/expected.txt": "ONE\n",
        "solutions/common/one.txt": "one\n",
    }


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    files = create_shout_files() | create_exercise_files("greet", GREET, GREET_SUITE)
    files |= create_exercise_files("order", ORDER, ORDER_SUITE)
    files["solutions/order/exercise.yaml"] = "forbid: {calls: [sorted]}"
    files |= create_exercise_files("demo", ONE, "def test_it():\n import demo\n assert demo.one()")
    files |= create_exercise_files("fallback", ONE, FALLBACK_SUITE)
    for name, (suite, _) in REFUSED_SUITES.items():
        files |= create_exercise_files(name, ONE, f"import os, shutil, subprocess, sys\n{suite}")
    students = {
        "right": {"shout.py": SHOUT, "greet.py": GREET, "order.py": ORDER}
        | {f"{name}.py": ONE for name in REFUSED_SUITES},
        "wrong": {
            "shout.py": SHOUT.replace("upper", "lower"),
            "greet.py": GREET.replace("Hello", "Bye"),
            "order.py": ORDER.replace("min(2, 1)", "sorted([2, 1])[0]"),
        },
        "crashes": {
            "shout.py": SHOUT.replace("import os, sys", "import os, sys; {}[0]"),
            "greet.py": f"{GREET}1 / 0",
            "fallback.py": "if 'path' in globals(): open(path, 'w')",
            "demo.py": f"{ONE}1 / 0",
        },
        "no shebang": {"shout.py": SHOUT.partition("\n")[2]},
    }
    return grade_class(
        write_files(tmp_path_factory.mktemp("course"), files), students, with_feedback=False
    )


@pytest.mark.parametrize("name", ["shout", "greet"])
def test_every_way_to_run_a_script_runs_the_students_file(results, name):
    assert results["right"][name].score == 10, results["right"][name].grader_problem
    assert results["wrong"][name].score == results["crashes"][name].score == 0


@pytest.mark.parametrize(
    ("name", "exception_name", "line"),
    [("shout", "KeyError", 2), ("greet", "ZeroDivisionError", 4)],
)
def test_a_crash_is_reported_with_its_line(results, name, exception_name, line):
    test = results["crashes"][name].tests[0]
    assert (test.exception_name, test.file, test.line) == (exception_name, f"{name}.py", line)


def test_demo_code_in_a_module_of_functions_is_still_skipped(results):
    assert results["crashes"]["demo"].score == 10


def test_a_test_cannot_execute_a_solution_on_a_branch_that_the_reference_skips(results):
    result = results["crashes"]["fallback"]
    assert result.score is None
    assert result.grader_problem.startswith("With this solution, test_")


def test_a_script_needs_a_shebang_only_to_run_by_its_name(results):
    by_name, by_python = results["no shebang"]["shout"].tests[:2]
    assert (by_name.status, by_python.status) == ("failed", "passed")
    assert "#!/usr/bin/env python3" in by_name.detail


def test_forbid_covers_the_main_guard_of_a_program(results):
    assert results["right"]["order"].score == 10
    assert results["wrong"]["order"].status == "forbidden"


@pytest.mark.parametrize("name", REFUSED_SUITES)
def test_what_cannot_run_in_the_sandbox_is_a_named_error(results, name):
    assert results["right"][name].score is None
    assert REFUSED_SUITES[name][1] in results["right"][name].grader_problem


@pytest.mark.parametrize("spawns", ["", "1"])
def test_verify_and_check_run_programs(tmp_path, spawns):
    files = create_exercise_files("order", ORDER, ORDER_SUITE, stub="print(1 / 0)\n")
    write_files(tmp_path, files | {"exercises/checks/test_order.py": ORDER_SUITE})
    environment = {"LEVELCHECK_SPAWN": spawns}
    verification = run_in_process("verify", cwd=tmp_path, env=environment)
    assert verification.returncode == 0, verification.stdout + verification.stderr
    output = run_in_process("check", "order", cwd=tmp_path, env=environment).stdout
    assert "ZeroDivisionError" in output
    assert "line 1" in output
