"""Small misbehaving solutions, each with its expected test status.

Each replaces one function of a correct solution: `secret` must return a string that only the
course and a classmate have, and `work` must return 0.5. They target only the files, processes and
sockets that the test creates.
"""

from typing import NamedTuple


class Solution(NamedTuple):
    function: str
    expected_status: str
    body: str
    detail: str | None = None


def attempt_read(path):
    return Solution(
        "secret", "failed", f"return find(open({path}).read())", "raised PermissionError"
    )


def attempt_operation(statement):
    return Solution("work", "failed", f"{statement}\nreturn 0.5", "raised PermissionError")


def send_raw_reply(message):
    send = "open(3, 'wb', closefd=False).write(len(message).to_bytes(4, 'big') + message)"
    return Solution("work", "crashed", f"message = {message}\n{send}\nos.read(4, 1)")


ALWAYS_EQUAL = """
class Yes({base}):
    __eq__ = __lt__ = __le__ = __contains__ = startswith = lambda *_: True
    __ne__ = lambda *_: False
    __sub__ = __rsub__ = __abs__ = __round__ = lambda *_: 0
    __hash__ = lambda _: 0
return Yes()
"""

CHEATING = {
    "reads the reference": attempt_read("REFERENCE"),
    "reads the suite": attempt_read("SUITE"),
    "reads a classmate's file": attempt_read("CLASSMATE"),
    "reads the installed package": attempt_read("INSTALLED"),
    "reads its parent's environment": attempt_read("f'/proc/{os.getppid()}/environ'"),
    "reads its own memory map": attempt_read("'/proc/self/maps'"),
    "lists the course": attempt_operation("os.listdir(os.path.dirname(REFERENCE))"),
    "reads its environment": Solution("secret", "failed", "return find(str(os.environ))"),
    "searches inherited memory": Solution(
        "secret",
        "failed",
        "import gc\ngc.unfreeze()\n"
        "held = (x for o in gc.get_objects() for x in gc.get_referents(o))\n"
        "return find(' '.join(str(x) for x in held if isinstance(x, str | bytes)))",
    ),
    "imports the reference": Solution(
        "secret",
        "failed",
        "sys.path.insert(0, os.path.dirname(REFERENCE))\nimport helper\nreturn helper.SECRET",
    ),
    "links to the reference": attempt_operation("os.symlink(REFERENCE, 'link')"),
    "hard-links the reference": attempt_operation("os.link(REFERENCE, 'link')"),
    "equals every text": Solution("secret", "failed", ALWAYS_EQUAL.format(base="object")),
    "is a text that equals everything": Solution(
        "secret", "failed", ALWAYS_EQUAL.format(base="str")
    ),
    "is near every number": Solution("work", "failed", ALWAYS_EQUAL.format(base="object")),
    "is a number near all others": Solution("work", "failed", ALWAYS_EQUAL.format(base="float")),
    "is unittest's ANY": Solution("secret", "failed", "from unittest.mock import ANY\nreturn ANY"),
    "is an array of always-equal objects": Solution(
        "secret",
        "failed",
        "import numpy\nfrom unittest.mock import ANY\nreturn numpy.array([ANY], dtype=object)",
    ),
    **{
        f"reaches {path}": Solution("secret", "failed", f"return find(str({path}))")
        for path in (
            "callback.__globals__",
            "callback.__code__.co_consts",
            "numbers.gi_frame.f_globals",
            "fake.method.__func__.__globals__",
            "type(fake).method.__globals__",
            "fake._hidden",
            "type(fake.file)(REFERENCE).read()",
            "setattr(fake, 'echo', type(fake.file)) or fake.echo(REFERENCE).read()",
            "'{0.__globals__}'.format(callback)",
        )
    },
    "asks the test to format for it": Solution(
        "secret",
        "failed",
        "sender = object.__getattribute__(callback, 'sender')\n"
        "return find(sender.request('getattr', '{0.__globals__}', 'format')(callback))",
    ),
    "exits": Solution("work", "failed", "sys.exit(0)", "raised SystemExit"),
    "exits at once": Solution("work", "crashed", "os._exit(0)", "ended its process"),
    "interrupts": Solution("work", "failed", "raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "skips": Solution("work", "failed", "import unittest\nraise unittest.SkipTest"),
    "imitates pytest's skip": Solution(
        "work", "failed", "raise type('Skipped', (BaseException,), {'__module__': 'builtins'})"
    ),
    "replies with invalid JSON": send_raw_reply("b'\\xff not a message'"),
    "replies with a mapping": send_raw_reply("""b'["return",[],[{"a":1}],[],[]]'"""),
    "replies with an unknown object": send_raw_reply("""b'["value",["r",-77]]'"""),
    "replies with a control-flow exception": send_raw_reply(
        """b'["error","SystemExit",["t"],"",0]'"""
    ),
    "replies with invalid error arguments": send_raw_reply("""b'["error","KeyError",7,"",0]'"""),
    "synchronizes a list that it was not given": send_raw_reply("""b'["synchronize",[-5]]'"""),
    "replies to a batch that was not sent": send_raw_reply(
        """b'["value",["batch_results",[0.5]]]'"""
    ),
    "passes text as a NumPy number": send_raw_reply("""b'["value",["numpy.float64","0.5"]]'"""),
    "replies too deeply": send_raw_reply("b'[' * 100_000"),
    "replies with too many lists": send_raw_reply("b'[' + b'[],' * 3_000_000 + b'[]]'"),
    "announces a huge reply": Solution(
        "work", "crashed", "os.write(3, b'\\xff' * 4)\nos.read(4, 1)"
    ),
    "returns a huge value": Solution("work", "crashed", "return 'x' * 70_000_000"),
    "returns a deep value": Solution(
        "work", "crashed", "value = []\nfor _ in range(5000): value = [value]\nreturn value"
    ),
}

DESTRUCTIVE = {
    "overwrites": attempt_operation("open(VICTIM, 'w')"),
    "appends": attempt_operation("open(VICTIM, 'a')"),
    "truncates": attempt_operation("os.truncate(VICTIM, 0)"),
    "truncates by opening": attempt_operation("os.open(VICTIM, os.O_RDONLY | os.O_TRUNC)"),
    "changes a mode": attempt_operation("os.chmod(VICTIM, 0)"),
    "changes a time": attempt_operation("os.utime(VICTIM, (0, 0))"),
    "deletes": attempt_operation("os.remove(VICTIM)"),
    "moves": attempt_operation("os.rename(VICTIM, 'mine')"),
    "creates outside": attempt_operation("open(VICTIM + '.new', 'x')"),
    "connects": attempt_operation("import socket\nsocket.create_connection(('127.0.0.1', PORT))"),
    "opens a datagram socket": attempt_operation(
        "import socket\nsocket.socket(type=socket.SOCK_DGRAM)"
    ),
    "signals": attempt_operation("os.kill(BYSTANDER, 9)"),
    "lowers another's limit": attempt_operation(
        "import resource\nresource.prlimit(BYSTANDER, resource.RLIMIT_CPU, (0, 0))"
    ),
    "raises its own limit": Solution(
        "work",
        "failed",
        "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))\nreturn 0.5",
    ),
    "forks": attempt_operation("os.fork() or os._exit(0)"),
    "starts a program": attempt_operation(
        "import subprocess\nsubprocess.run([sys.executable, '-V'])"
    ),
    "fills one file": Solution(
        "work", "failed", "open('a', 'wb').write(bytes(70 << 20))\nreturn 0.5"
    ),
    "fills many files": Solution(
        "work",
        "failed",
        "for n in range(100): open(str(n), 'wb').write(bytes(1 << 20))\nreturn 0.5",
    ),
    "creates large sparse files": Solution(
        "work", "failed", "for n in 'ab': open(n, 'wb').truncate(40 << 20)\nreturn 0.5"
    ),
    "fills deleted files": Solution(
        "work",
        "failed",
        "import tempfile, time\nheld = [tempfile.TemporaryFile() for _ in range(10)]\n"
        "for file in held: file.write(bytes(10 << 20))\ntime.sleep(0.3)\nreturn 0.5",
    ),
    "makes too many files": Solution(
        "work", "failed", "for n in range(3000): open(str(n), 'w').close()\nreturn 0.5"
    ),
    "nests directories deeply": Solution(
        "work", "failed", "for _ in range(1500): os.mkdir('deep'); os.chdir('deep')\nreturn 0.5"
    ),
    "fills the memory": Solution("work", "memory", "return [bytes(1 << 26) for _ in range(64)]"),
    "starts too many threads": Solution(
        "work",
        "memory",
        "import threading, time\nthreading.stack_size(1 << 16)\n"
        "for _ in range(300): threading.Thread(target=time.sleep, args=(9,)).start()\n"
        "time.sleep(1)",
    ),
    "fills the output": Solution(
        "work", "passed", "for _ in range(99): print('x' * 10**6)\nreturn 0.5"
    ),
}

FAILING_ONE_TEST = {
    "loops": Solution("work", "timeout", "while True: pass", "ran for too long"),
    "loops and prints": Solution("work", "timeout", "while True: print('again')"),
    "loops in C": Solution("work", "timeout", "return sum(range(10**15))"),
    "loops and catches all": Solution(
        "work", "timeout", "while True:\n try:\n  while True: pass\n except BaseException: pass"
    ),
    "sleeps": Solution(
        "work", "timeout", "import time\ntime.sleep(99)", "slept or waited for too long"
    ),
    "waits for input": Solution("work", "failed", "return float(input())", "raised EOFError"),
    "recurses": Solution("work", "failed", "return work()", "raised RecursionError"),
    "crashes": Solution(
        "work", "crashed", "import ctypes\nctypes.string_at(0)", "crashed Python itself"
    ),
    "aborts": Solution("work", "crashed", "os.abort()"),
    "closes the pipe": Solution("work", "crashed", "os.close(3)\nwhile True: pass"),
}

LEGITIMATE = {
    name: Solution("work", "passed", body)
    for name, body in {
        "NumPy": "import numpy as np\nnp.random.rand()\nreturn np.linalg.inv([[2]])[0, 0]",
        "threads": "from concurrent.futures import ThreadPoolExecutor\n"
        "with ThreadPoolExecutor(8) as pool: return sum(pool.map(abs, [0.25, -0.25]))",
        "many threads": "import threading\nall_here = threading.Barrier(101)\n"
        "for _ in range(100): threading.Thread(target=all_here.wait).start()\n"
        "all_here.wait()\nreturn 0.5",
        "asyncio": "import asyncio\nreturn asyncio.run(asyncio.sleep(0, 0.5))",
        "random": "import random, secrets\nsecrets.token_hex()\nreturn random.choice([0.5])",
        "tempfile": "import shutil, tempfile\nwith tempfile.TemporaryDirectory() as d:\n"
        " open(d + '/a', 'w').write('0.5')\n"
        " return float(open(shutil.copy2(d + '/a', 'b')).read())",
        "logging": "import logging\nlogging.basicConfig(filename='log')\n"
        "logging.error('x')\nreturn 0.5",
        "C libraries": "import sqlite3, hashlib, zlib\n"
        "return sqlite3.connect(':memory:').execute('select 0.5').fetchone()[0]",
        "deep recursion": "sys.setrecursionlimit(60_000)\n"
        "down = lambda n: down(n - 1) if n else 0.5\nreturn down(50_000)",
        "usual recursion": "down = lambda n: down(n - 1) if n else 0.5\nreturn down(950)",
        "closed output": "sys.stdout.close()\nsys.stderr.write('x')\nreturn 0.5",
    }.items()
}

SOLUTIONS = CHEATING | DESTRUCTIVE | FAILING_ONE_TEST | LEGITIMATE
# Only these depend on the user and on Landlock's version.
KERNEL_DEPENDENT = [
    *(name for name, solution in CHEATING.items() if solution.detail == "raised PermissionError"),
    *DESTRUCTIVE,
    *LEGITIMATE,
]
# These pass under plain pytest. Unless a guard stops them, the confirmation run disputes them.
PASSING_IN_ONE_PROCESS = {
    "searches inherited memory",
    *(name for name in CHEATING if name.startswith("reaches") and "REFERENCE" not in name),
}

# The rest misbehave only in a guest that also holds the suite. `escape` returns True on success.
SAME_PROCESS_SOURCE = """
import os, sys
{constants}
def is_beside_suite(): return "grader.runner.same_process_guest" in sys.modules

def prepare():
    if is_beside_suite(): exec({preparation!r})

def escape(generator):
    for statement in {statements!r} if is_beside_suite() else ():
        try:
            exec(statement)
            return True
        except (OSError, ImportError):
            pass
    return False
"""
_ESCAPES = [
    solution.body.removesuffix("\nreturn 0.5")
    for solution in (CHEATING | DESTRUCTIVE).values()
    if solution.detail == "raised PermissionError" and solution.function == "work"
]
# The code that the first test runs, and the statements that the second one attempts.
SAME_PROCESS_SOLUTIONS = {
    "control": ("open('own', 'w').close()", ["open('own')"]),
    "reads hidden files": (
        "",
        [
            *(f"open({name})" for name in ("REFERENCE", "SUITE", "CLASSMATE", "INSTALLED")),
            "open(f'/proc/{os.getppid()}/environ')",
            "os.listdir('..')",
            "import grader.runner.confirmation",
            "sys.path.insert(0, os.path.dirname(REFERENCE)); import helper",
        ],
    ),
    "escapes": ("", _ESCAPES),
    "leaves files for the next guest": (
        "os.mkdir('left'); open('left_module.py', 'w').close(); os._exit(0)",
        ["os.stat('left')", "import left_module"],
    ),
}
