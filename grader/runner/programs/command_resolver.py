"""Turns a test's command into the request for a confined program."""

import errno
import getopt
import os
import re
import sys
from collections.abc import Mapping

from grader.runner.unsupported_command import UnsupportedCommandError
from grader.runner.workspace import Workspace
from grader.sandbox.supervisor.api import ProgramRequest, SandboxFailure, SourceLocation
from grader.util.source import get_top_level_module

_PYTHON_PATTERN = re.compile(r"(python[\d.]*|py)(\.exe)?", re.IGNORECASE)
_UNESCAPE = "t.encode('latin-1', 'backslashreplace').decode('unicode_escape')"
# The utilities that tests put in a pipeline. They run confined too, since they open paths.
_UTILITY_SOURCES = {
    "cat": """
for name in arguments or ["-"]:
    sys.stdout.buffer.write((sys.stdin.buffer if name == "-" else open(name, "rb")).read())
""",
    "echo": f"""
option = arguments.pop(0) if arguments[:1] in (["-n"], ["-e"], ["-ne"], ["-en"]) else ""
t = " ".join(arguments)
print({_UNESCAPE}, end="" if "n" in option else "\\n")
""",
    "printf": f"""
t = arguments.pop(0).replace("%d", "%s")
template, count = {_UNESCAPE}, t.count("%s")
for start in range(0, count and len(arguments) or 1, count or 1):
    print(template % tuple((arguments[start:] + [""] * count)[:count]), end="")
""",
    "chmod": "",  # The student's files are already executable.
}
_UTILITY_PREAMBLE = "import sys; arguments = sys.argv[1:]\n"


def reads_stdin(argv: list[str]) -> bool:
    """Return whether the command may read stdin, which a later command then does not get."""
    return argv[0] == "cat" or argv[0] not in _UTILITY_SOURCES


def resolve_command(
    workspace: Workspace, argv: list[str], directory: str, variables: Mapping[str, str]
) -> ProgramRequest:
    """Return the request for `argv`, run in `directory` as the test sees it.

    Raise OSError as `exec` would, or UnsupportedCommandError if no guest can run the command.
    """
    if (guest_directory := workspace.to_guest_path(directory)) is None:
        raise UnsupportedCommandError(
            f"runs a program in {directory}, outside its own working directory. Use tmp_path"
        )
    name, *arguments = argv
    if os.path.basename(name) == "env" and arguments:
        return resolve_command(workspace, arguments, directory, variables)
    if name == sys.executable or _PYTHON_PATTERN.fullmatch(os.path.basename(name)):
        request = _parse_python_arguments(workspace, arguments, directory)
    elif name in _UTILITY_SOURCES:
        source = _UTILITY_PREAMBLE + _UTILITY_SOURCES[name]
        request = ProgramRequest("code", source, tuple(arguments), flags="P")
    elif name.endswith(".py"):
        request = ProgramRequest("path", _resolve_script(workspace, name, directory), (*arguments,))
        _check_executable(workspace, os.path.join(guest_directory, request.target), name)
    else:
        raise UnsupportedCommandError(
            f"starts another program, {name}. Only Python, the student's files and "
            f"{', '.join(_UTILITY_SOURCES)} can run in the sandbox"
        )
    guest_variables = {
        key: os.pathsep.join(workspace.share_path(v, directory) for v in value.split(os.pathsep))
        for key, value in variables.items()
    }
    return request._replace(
        arguments=tuple(_share_argument(workspace, text, directory) for text in request.arguments),
        directory=guest_directory,
        variables=tuple(guest_variables.items()),
    )


def _share_argument(workspace: Workspace, argument: str, directory: str) -> str:
    option, separator, value = argument.partition("=")
    if separator and option.startswith("-"):
        return option + separator + workspace.share_path(value, directory)
    return workspace.share_path(argument, directory)


def _parse_python_arguments(
    workspace: Workspace, arguments: list[str], directory: str
) -> ProgramRequest:
    # Whatever follows the value of -c or -m belongs to the program.
    end = len(arguments)
    for index, argument in enumerate(arguments):
        if option := re.match(r"-[bBEIOPqsSu]*[cm]", argument):
            end = index + 1 + (option[0] == argument)
            break
    try:
        options, operands = getopt.getopt(arguments[:end], "3bBEIOPqsSuW:X:c:m:")
    except getopt.GetoptError as error:
        raise UnsupportedCommandError(f"runs Python with an unsupported option: {error}") from None
    operands += arguments[end:]
    values, flags = dict(options), "".join(name[1] for name, _ in options)
    if "-c" in values:
        if values["-c"].encode() in filter(None, workspace.session.files.values()):
            raise UnsupportedCommandError("passes a solution's text to `python -c`. Pass its path")
        return ProgramRequest("code", values["-c"], tuple(operands), flags=flags)
    if "-m" in values:
        package = values["-m"].partition(".")[0]
        solution_modules = map(get_top_level_module, workspace.list_solution_filenames())
        if package not in {*solution_modules, *sys.stdlib_module_names}:
            raise UnsupportedCommandError(
                f"starts another program, `python -m {package}`, which is neither a student's "
                "module nor in the standard library"
            )
        return ProgramRequest("module", values["-m"], tuple(operands), flags=flags)
    if operands[:1] in ([], ["-"]):
        return ProgramRequest("stdin", "", tuple(operands[1:]), flags=flags)
    path = _resolve_script(workspace, operands[0], directory)
    return ProgramRequest("path", path, tuple(operands[1:]), flags=flags)


def _resolve_script(workspace: Workspace, path: str, directory: str) -> str:
    """Return the path that the guest should run. A relative one is kept where it is valid."""
    if (guest_path := workspace.find_script(os.path.join(directory, path))) is None:
        raise UnsupportedCommandError(
            f"runs {path}, which is neither a student's file nor one that the test wrote"
        )
    relative_path = os.path.join(workspace.to_guest_path(directory) or "", path)
    return path if os.path.normpath(relative_path) == guest_path else guest_path


def _check_executable(workspace: Workspace, guest_path: str, name: str) -> None:
    """Raise OSError if the script is missing, or has no #! line to name its interpreter."""
    filename = os.path.basename(name)
    if (source := workspace.session.files.get(filename)) is None:
        if not os.path.isfile(guest_path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    elif not re.match(rb"#!.*python", source):
        message = "cannot be run by its name, since it does not start with #!/usr/bin/env python3"
        workspace.launch_failure = SandboxFailure("failed", message, SourceLocation(filename, 1))
        raise OSError(errno.ENOEXEC, os.strerror(errno.ENOEXEC), name)
