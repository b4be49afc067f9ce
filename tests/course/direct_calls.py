"""Calls a solution on a comparison's cases without the sandbox."""

from grader.sandbox.protocol.api import CallResult, get_exception_names, pack_case, run_cases


def call_function(module, function, cases):
    return [
        CallResult(value, get_exception_names(type(error)) if error else (), changed)
        for value, error, changed in run_cases(module, function, map(pack_case, cases))
    ]
