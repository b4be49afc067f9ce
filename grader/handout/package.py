"""The parts of Levelcheck's own source and requirements that go into handouts and Gradescope."""

import json
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from grader import __version__
from grader.course.bundled import (
    INSTALLED_COURSE_DIRECTORY,
    PACKAGE_DIRECTORY,
    TEMPLATE_DIRECTORY,
    iter_visible_files,
)

ENGINE_DIRECTORY = "engine"


class Edition(NamedTuple):
    """A subset of Levelcheck. tests/handout/test_editions.py checks it against the import graph."""

    omitted_packages: tuple[str, ...]  # directories under grader/
    distributions: tuple[str, ...]  # of those in pyproject.toml, the ones that it installs


# Any exercise may be answered in a notebook, whose magics only IPython can translate.
_RUNTIME_DISTRIBUTIONS = (
    *("click", "ipython", "jinja2", "landlock", "msgspec", "numpy", "psutil"),
    *("pyseccomp", "pytest", "pyyaml", "tzdata"),
)
_STUDY_DISTRIBUTIONS = ("fsrs", "markdown-it-py", "pillow", "prompt-toolkit", "watchfiles")
HANDOUT_EDITION = Edition(
    ("grading", "lms", "reporting", "reviews", "server", "similarity", "web"),
    (*_RUNTIME_DISTRIBUTIONS, *_STUDY_DISTRIBUTIONS, "requests"),
)
GRADESCOPE_EDITION = Edition(
    ("class_api", "lms/sync", "remote", "server", "similarity", "web"),
    (*_RUNTIME_DISTRIBUTIONS, "filelock", "openpyxl"),
)

_PYPROJECT_TEMPLATE = """\
# `pip install .` in this directory installs the `grader` command.
[build-system]
requires = ["hatchling>=1.26"]
build-backend = "hatchling.build"

[project]
name = "levelcheck"
version = "{version}"
requires-python = ">=3.11"
dependencies = {dependencies}

[project.scripts]
grader = "grader.__main__:main"

[tool.hatch.build.targets.wheel]
packages = ["{engine_directory}/grader"]
ignore-vcs = true

[tool.pytest.ini_options]
testpaths = ["exercises/checks"]
pythonpath = ["exercises"]
"""


def read_engine_files(edition: Edition) -> dict[str, bytes]:
    """Return the files of `edition`, by paths that start with "grader/".

    The bundled course and the exercise template are always omitted, because they contain solutions.
    """
    omitted_directories = [INSTALLED_COURSE_DIRECTORY, TEMPLATE_DIRECTORY]
    omitted_directories += (PACKAGE_DIRECTORY / name for name in edition.omitted_packages)
    omitted_prefixes = tuple(f"{directory}{os.sep}" for directory in omitted_directories)
    return {
        f"grader/{path.relative_to(PACKAGE_DIRECTORY).as_posix()}": path.read_bytes()
        for path in iter_visible_files(PACKAGE_DIRECTORY)
        if not str(path).startswith(omitted_prefixes)
    }


def list_requirements(edition: Edition, libraries: Iterable[str] = ()) -> list[str]:
    """Return the pip requirements of `edition` and of `libraries`, which are import names."""
    from importlib import metadata

    engine_requirements = [
        line
        for line in metadata.requires("levelcheck") or ()
        if re.split(r"[^\w.-]", line)[0] in edition.distributions and "extra ==" not in line
    ]
    import_names = [library for library in libraries if library != "numpy"]
    # An import name is never used as a requirement: on the index it may be an unrelated package.
    distributions = metadata.packages_distributions() if import_names else {}
    library_requirements = {
        distribution for name in import_names for distribution in distributions.get(name, ())
    }
    return engine_requirements + sorted(library_requirements)


def build_installer_files(libraries: Iterable[str]) -> dict[str, bytes]:
    """Return pyproject.toml and the engine's source, which `pip install .` needs in a handout."""
    pyproject = _PYPROJECT_TEMPLATE.format(
        version=__version__,
        dependencies=json.dumps(list_requirements(HANDOUT_EDITION, libraries), indent=4),
        engine_directory=ENGINE_DIRECTORY,
    )
    engine_files = read_engine_files(HANDOUT_EDITION)
    sources = {f"{ENGINE_DIRECTORY}/{name}": content for name, content in engine_files.items()}
    return {"pyproject.toml": pyproject.encode(), **sources}
