"""Repeats in the guest what a test changed globally: attributes, variables, seeds and logging.

`supervisor/patch_tracker.py` detects the changes.
"""

import os
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any

from grader.sandbox.guest.event_queue import EventQueue
from grader.sandbox.protocol.adapters.registry import GLOBAL_GENERATORS
from grader.sandbox.protocol.library_settings import LIBRARY_SETTINGS
from grader.sandbox.protocol.messages import GuestEvent, PatchEvent
from grader.sandbox.protocol.shared_names import MISSING, remember_original, resolve_trusted_name


class PatchApplier:
    """Applies each `PatchEvent`, and remembers the original values so that it can restore them."""

    def __init__(self, events: EventQueue) -> None:
        self._events = events
        self._original_attributes: dict[tuple[str, str], tuple[Any, str, object]] = {}
        self._original_settings: dict[tuple[str, str], object] = {}
        self._original_variables: dict[str, str | None] = {}
        self._handlers: dict[str, Callable[..., None]] = {
            PatchEvent.SET_ATTRIBUTE: self._set_attribute,
            PatchEvent.RESTORE_ATTRIBUTE: self._restore_attribute,
            PatchEvent.SET_VARIABLE: self._set_variable,
            PatchEvent.RESTORE_VARIABLE: self._restore_variable,
            PatchEvent.CHANGE_DIRECTORY: os.chdir,
            PatchEvent.SET_RANDOM_STATE: self._set_random_state,
            PatchEvent.SET_SETTING: self._set_setting,
            PatchEvent.RESTORE_SETTING: self._restore_setting,
            PatchEvent.SET_WARNING_FILTERS: self._set_warning_filters,
            PatchEvent.FORWARD_LOGS: self._forward_logs,
        }

    def apply_event(self, name: str, *details: Any) -> None:
        """Apply the `PatchEvent` called `name`."""
        self._handlers[name](*details)

    def _set_attribute(self, module_name: str, qualified_name: str, value: object) -> None:
        class_name, _, name = qualified_name.rpartition(".")
        owner = import_module(module_name)
        if class_name:
            owner = resolve_trusted_name(module_name, class_name)
        original = owner, name, vars(owner).get(name, MISSING)
        self._original_attributes.setdefault((module_name, qualified_name), original)
        remember_original(owner, name)
        setattr(owner, name, value)

    def _restore_attribute(self, module_name: str, qualified_name: str) -> None:
        owner, name, original = self._original_attributes.pop((module_name, qualified_name))
        if original is MISSING:
            delattr(owner, name)
        else:
            setattr(owner, name, original)

    def _set_setting(self, module_name: str, name: str, value: object) -> None:
        module, settings = import_module(module_name), LIBRARY_SETTINGS[module_name]
        self._original_settings.setdefault((module_name, name), settings.read_values(module)[name])
        settings.write_value(module, name, value)

    def _restore_setting(self, module_name: str, name: str) -> None:
        original = self._original_settings.pop((module_name, name))
        LIBRARY_SETTINGS[module_name].write_value(import_module(module_name), name, original)

    def _set_variable(self, name: str, value: str | None) -> None:
        self._original_variables.setdefault(name, os.environ.get(name))
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value

    def _restore_variable(self, name: str) -> None:
        self._set_variable(name, self._original_variables[name])

    def _set_random_state(self, module_name: str, state: Any) -> None:
        GLOBAL_GENERATORS[module_name].set_state(import_module(module_name), state)

    def _set_warning_filters(self, *filters: tuple[Any, ...]) -> None:
        """Filter warnings as the test does, and forward those that are shown."""

        def forward_warning(warning: object, _: object, __: str, line: int, *___: object) -> None:
            self._events.add_event(GuestEvent.WARNING, warning, line)

        warnings.resetwarnings()  # also forgets which warnings were already shown
        warnings.filters.extend(filters)  # type: ignore[attr-defined]
        warnings.showwarning = forward_warning  # type: ignore[assignment]

    def _forward_logs(self) -> None:
        import logging  # Only for suites that check logs: it would slow down every fork.

        add_event = self._events.add_event

        class ForwardingHandler(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                add_event(GuestEvent.LOG_RECORD, record.name, record.levelno, record.getMessage())

        logging.root.addHandler(ForwardingHandler())
        logging.root.setLevel(logging.DEBUG)
