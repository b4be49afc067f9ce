"""The flat-call fast path gives the same observable results as the general path."""

import copy

import pytest

from grader.sandbox.supervisor import connection
from grader.sandbox.supervisor.api import SandboxSession, TimeLimits

SOURCE = """
stored = []

def run(x, y=None):
    {body}

def modify_stored():
    for item in stored:
        if isinstance(item, list):
            item.append("later")
    return repr(stored)
"""
BODIES = [
    "return repr((x, y))",
    "return x",
    "return y",
    "return [*x]",
    "return [x, y]",
    "return x is y",
    "return (10**30, b'a', float('inf'))",
    "x.append(1)",
    "x[0] = True",
    "y.clear()",
    "stored.append(x)",
    "stored.append(y)",
    "stored.append([1]); return stored[-1]",
    "print(x); return 1",
    "raise ValueError('a', 1)",
    "raise KeyError(x)",
    "x.append(1); raise ValueError",
    "stored.append(x); raise ValueError",
    "raise ValueError from KeyError('cause')",
    "raise OSError(2, 'missing')",
]
CALLS = [
    (([1, 2],), {}),
    (([1], [(2, "a")]), {}),
    (([],), {"y": [1.5, None]}),
    ((), {"x": [1]}),
    (("some text", (1, b"a")), {}),
]


def observe_calls(backend, body, capsys):
    """Return everything that a test can see of each of CALLS, twice in a row."""
    observations = []
    with SandboxSession(backend, {"task.py": SOURCE.format(body=body).encode()}) as session:
        for call in CALLS:
            session.start_process()
            session.start_timer(TimeLimits(10, 10))
            functions = session.load_module("task", ("run", "modify_stored"))
            args, keywords = copy.deepcopy(call)
            for _ in range(2):
                try:
                    result = functions["run"](*args, **keywords)
                except Exception as error:
                    result = error, error.__cause__, session.record.last_exception_location
                identities = [result is value for value in (*args, *keywords.values())]
                stored = functions["modify_stored"]()
                output = capsys.readouterr().out
                observations.append(repr((result, identities, stored, args, keywords, output)))
    return observations


@pytest.mark.parametrize("body", BODIES)
def test_flat_and_general_calls_are_indistinguishable(backend, body, capsys, monkeypatch):
    find_flat_lists, flat_call_flags = connection.find_flat_lists, []

    def record_flat_call(arguments):
        lists = find_flat_lists(arguments)
        flat_call_flags.append(bool(arguments) and lists is not None)
        return lists

    monkeypatch.setattr(connection, "find_flat_lists", record_flat_call)
    actual = observe_calls(backend, body, capsys)
    assert sum(flat_call_flags) >= len(CALLS)

    monkeypatch.setattr(connection, "find_flat_lists", lambda arguments: None)
    assert actual == observe_calls(backend, body, capsys)
