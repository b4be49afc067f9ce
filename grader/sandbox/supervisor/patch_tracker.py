"""Detects a test's changes to global state, so that the guest can repeat them.

Detection adds time to every call, so it covers only what the suite's source mentions.
"""

import os
import re
import sys
import warnings
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from os import getcwd  # bound now, because tests patch os
from typing import Any

from grader.sandbox.protocol.adapters.registry import GLOBAL_GENERATORS
from grader.sandbox.protocol.library_settings import LIBRARY_SETTINGS
from grader.sandbox.protocol.messages import PatchEvent
from grader.sandbox.protocol.proxies import is_proxy
from grader.sandbox.protocol.shared_names import MISSING
from grader.sandbox.supervisor.library_patches import LibraryPatchFinder, is_test_double
from grader.sandbox.supervisor.redirection import redirect_doctest, redirect_pyplot
from grader.sandbox.supervisor.state import BoundaryUse, SessionState

Event = tuple[Any, ...]  # a PatchEvent and its details

_PATCH_PATTERN = r"patch(?!es\b)"  # matplotlib's `patches` are shapes.
_PATCHABLE_MODULES = (
    "random time datetime os os.path math getpass secrets uuid urllib.request subprocess json "
    "statistics shutil socket"
)
_PATCHABLE_SYS_ATTRIBUTES = ("stdin", "argv", "exit", "platform")


class PatchTargets:
    """The global state that the suite with source `suite_source` may change, and its originals."""

    def __init__(self, suite_source: str = "") -> None:
        def has_match(pattern: str) -> bool:
            return re.search(pattern, suite_source) is not None

        self.original_attributes: dict[str, dict[str, Any]] = {}  # by module name
        if has_match(rf"{_PATCH_PATTERN}|setattr|builtins|\bsys\."):
            modules = [name for name in _PATCHABLE_MODULES.split() if has_match(rf"\b{name}\b")]
            for name in ("builtins", "sys", *modules):
                self.original_attributes[name] = _read_patchable_attributes(name)
        self.identifiers: frozenset[str] = frozenset()  # set if the suite may patch a library
        if has_match(rf"{_PATCH_PATTERN}|setattr|mocker|(?m:^\s*(?!self\b|cls\b)\w+\.[\w.]+ *= )"):
            self.identifiers = frozenset(re.findall(r"\w+", suite_source))
        self.settings_modules = [
            name for name, settings in LIBRARY_SETTINGS.items() if has_match(settings.suite_pattern)
        ]
        uses_pyplot = has_match(r"\bpyplot\b") and find_spec("matplotlib") is not None
        if uses_pyplot:
            redirect_pyplot()
        if uses_doctest := has_match("doctest"):
            redirect_doctest()
        self.original_environment = dict(os.environ) if has_match("environ|setenv|delenv") else None
        self.checks_identity = has_match(
            r"assert.* is (?!None|True|False|not None)|assertIs(Not)?\("
        )
        self.changes_directory = has_match("chdir")
        self.seeds_generators = has_match(r"\bseed\(")
        self.initial_events: list[Event] = []
        self.checks_warnings = has_match(r"[wW]arns|warnings|recwarn|deprecated_call|\s-W")
        if has_match(r"caplog|Logs\(|logging"):
            self.initial_events.append((PatchEvent.FORWARD_LOGS,))
        self.needs_tracking = bool(
            self.original_attributes
            or self.original_environment is not None
            or self.changes_directory
            or self.seeds_generators
            or self.initial_events
            or self.identifiers
            or self.settings_modules
            or self.checks_warnings
            or uses_pyplot
            or uses_doctest
        )


class PatchTracker:
    """Remembers the global state that one guest was last sent."""

    def __init__(self, targets: PatchTargets, scratch_directory: str) -> None:
        self._targets = targets
        self._scratch_directory = scratch_directory
        self._pending_events = [*targets.initial_events]
        self._sent_directory = scratch_directory
        self._sent_attributes = dict(targets.original_attributes)
        self._sent_environment = targets.original_environment
        self._random_states: dict[str, object] = {}
        self._patch_finder = LibraryPatchFinder(targets.identifiers)
        self._sent_patches: dict[tuple[str, str], object] = {}
        self._sent_settings: dict[str, dict[str, Any]] = {}  # by module name
        self._filter_list: object = None
        self._sent_filters: list[Any] = []

    def collect_changes(self, state: SessionState) -> list[Event]:
        """Return an event for each change since the previous call."""
        events, self._pending_events = self._pending_events, []
        events += self._diff_attributes()
        library_events = [*self._diff_settings()]
        if self._targets.identifiers:
            library_events += self._diff_library_patches(state)
        if library_events:
            state.record_boundary_use(BoundaryUse.LIBRARY)
            events += library_events
        if self._targets.checks_warnings:
            events += self._diff_warning_filters(state)
        if self._sent_environment is not None:
            events += self._diff_environment(self._sent_environment)
        if self._targets.changes_directory:
            events += self._diff_directory()
        if self._targets.seeds_generators:
            events += self._diff_random_states()
        return events

    def _diff_attributes(self) -> Iterator[Event]:
        for module, originals in self._targets.original_attributes.items():
            current, sent = _read_patchable_attributes(module), self._sent_attributes[module]
            self._sent_attributes[module] = current
            for name, value in current.items():
                if value is sent.get(name, MISSING) or name.startswith(("_", "@")):
                    continue
                if value is originals.get(name, MISSING):
                    yield PatchEvent.RESTORE_ATTRIBUTE, module, name
                elif not issubclass(type(value), type(sys)):
                    yield PatchEvent.SET_ATTRIBUTE, module, name, value

    def _diff_library_patches(self, state: SessionState) -> Iterator[Event]:
        sent = self._sent_patches
        self._sent_patches = current = {
            (module, name): value
            for (module, name), value in self._patch_finder.find_patches(state).items()
            if "." in name or module not in self._targets.original_attributes
        }
        for key in sent.keys() - current.keys():
            yield PatchEvent.RESTORE_ATTRIBUTE, *key
        for key, value in current.items():
            if value is not sent.get(key):
                yield PatchEvent.SET_ATTRIBUTE, *key, value

    def _diff_settings(self) -> Iterator[Event]:
        for module_name in self._targets.settings_modules:
            if (module := sys.modules.get(module_name)) is None:
                continue
            settings = LIBRARY_SETTINGS[module_name]
            defaults = settings.read_defaults(module)
            sent = self._sent_settings.get(module_name, defaults)
            self._sent_settings[module_name] = current = settings.read_values(module)
            for name, value in current.items():
                if value == sent[name]:
                    continue
                if value == defaults[name]:  # The student's module may have set its own.
                    yield PatchEvent.RESTORE_SETTING, module_name, name
                else:
                    yield PatchEvent.SET_SETTING, module_name, name, value

    def _diff_warning_filters(self, state: SessionState) -> Iterator[Event]:
        # Each `catch_warnings` installs a new list, and discards the student's own filters.
        filters: Any = warnings.filters
        if filters is self._filter_list and filters == self._sent_filters:
            return
        self._filter_list, self._sent_filters = filters, [*filters]
        shared_filters = [
            entry
            for entry in filters
            if is_proxy(category := entry[2])
            or is_test_double(category, state.libraries)
            or state.is_library_module(category.__module__)
        ]
        yield PatchEvent.SET_WARNING_FILTERS, *shared_filters

    def _diff_environment(self, sent: dict[str, str]) -> Iterator[Event]:
        self._sent_environment = current = dict(os.environ)
        originals = self._targets.original_environment or {}
        for name in (current.keys() | sent.keys()) - {"PYTEST_CURRENT_TEST"}:
            if current.get(name) == sent.get(name):
                continue
            if current.get(name) == originals.get(name):  # The original may be a secret.
                yield PatchEvent.RESTORE_VARIABLE, name
            else:
                yield PatchEvent.SET_VARIABLE, name, current.get(name)

    def _diff_directory(self) -> Iterator[Event]:
        directory = getcwd()
        if not directory.startswith(self._scratch_directory):
            directory = self._scratch_directory
        if directory != self._sent_directory:
            self._sent_directory = directory
            yield PatchEvent.CHANGE_DIRECTORY, directory

    def _diff_random_states(self) -> Iterator[Event]:
        for name, generator in GLOBAL_GENERATORS.items():
            module = sys.modules.get(name)
            if module and (state := generator.get_state(module)) != self._random_states.get(name):
                yield PatchEvent.SET_RANDOM_STATE, name, state
                generator.advance(module)  # so that reusing the same seed is also a change
                self._random_states[name] = generator.get_state(module)


def _read_patchable_attributes(module: str) -> dict[str, Any]:
    if module == "sys":
        return {name: getattr(sys, name) for name in _PATCHABLE_SYS_ATTRIBUTES}
    attributes = dict(vars(import_module(module)))
    if module == "os":  # A replaced `os.environ` is sent variable by variable, like a modified one.
        del attributes["environ"]
    return attributes
