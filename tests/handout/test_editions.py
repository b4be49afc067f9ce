"""Checks the packages and requirements of each edition against the import graph."""

import re
import sys
from importlib import metadata

import grimp
import pytest

from grader.cli.app import list_command_names
from grader.handout.package import (
    GRADESCOPE_EDITION,
    HANDOUT_EDITION,
    list_requirements,
    read_engine_files,
)

# Child processes and suites import these by name.
DYNAMIC_PACKAGES = ("worker", "sandbox", "runner", "plugin")
STUDENT_MODULES = [
    "grader.__main__",
    *(f"grader.cli.{name}" for name in list_command_names("For students")),
]
OPTIONAL_MODULES = {"matplotlib", "pandas", "scipy"}  # imported only if `libraries` lists them
DISTRIBUTIONS_BY_MODULE = {
    "PIL": "pillow",
    "_pytest": "pytest",
    "markdown_it": "markdown-it-py",
    "yaml": "pyyaml",
}
EDITIONS = pytest.mark.parametrize(
    ("edition", "entry_modules"),
    [(HANDOUT_EDITION, STUDENT_MODULES), (GRADESCOPE_EDITION, ["grader.cli.autograder"])],
    ids=["handout", "gradescope"],
)


@pytest.fixture(scope="module")
def import_graph():
    return grimp.build_graph(
        "grader", include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None
    )


def find_reachable_modules(import_graph, entry_modules):
    modules = [*entry_modules]
    modules += (
        name
        for name in import_graph.modules
        if name.startswith(tuple(f"grader.{package}" for package in DYNAMIC_PACKAGES))
    )
    for module in modules:
        imported_modules = import_graph.find_modules_directly_imported_by(module)
        parent_package = module.rpartition(".")[0] or module
        modules += {*imported_modules, parent_package}.difference(modules)
    return set(modules)


def parse_distribution_names(requirements):
    return {re.match(r"[\w.-]+", line)[0] for line in requirements}


@EDITIONS
def test_edition_has_every_module_that_it_imports(import_graph, edition, entry_modules):
    packaged_modules = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in read_engine_files(edition)
    }
    modules = find_reachable_modules(import_graph, entry_modules)
    assert {name for name in modules if name.startswith("grader.")} - packaged_modules == set()
    assert "grader.server" not in packaged_modules


@EDITIONS
def test_edition_requires_exactly_what_it_imports(import_graph, edition, entry_modules):
    modules = find_reachable_modules(import_graph, entry_modules)
    expected_distributions = {
        DISTRIBUTIONS_BY_MODULE.get(name, name.lower().replace("_", "-"))
        for name in modules - sys.stdlib_module_names - OPTIONAL_MODULES
        if not name.startswith("grader")
    }
    expected_distributions.add("tzdata")  # zoneinfo imports it.
    assert set(edition.distributions) == expected_distributions
    assert parse_distribution_names(list_requirements(edition)) == expected_distributions
    assert set(list_requirements(edition)) < set(metadata.requires("levelcheck"))
