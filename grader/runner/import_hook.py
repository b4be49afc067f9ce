"""The import hook that gives a suite proxies when it imports a student's module."""

import dis
import linecache
import os
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from types import FrameType, ModuleType
from typing import Any, NoReturn

from grader.course.layout import to_filename
from grader.results.failures import Failure, FailureReason
from grader.results.messages import format_failure
from grader.sandbox.protocol.api import PROXY_OPERATORS
from grader.sandbox.supervisor.api import LoadFailure, SandboxFailure, SandboxSession
from grader.util.log import log_and_suppress

_IMPORT_OPCODES = {dis.opmap.get(op) for op in ("IMPORT_FROM", "IMPORT_STAR", "CALL_INTRINSIC_1")}
_LOCAL_ATTRIBUTES = frozenset({"__name__", "__spec__", "__loader__", "__package__", "__class__"})
_FORWARDED_DUNDERS = frozenset(
    {"__all__", "__doc__", "__dict__", "__version__", "__author__", "__annotations__"}
)


class SessionRequiredError(Exception):
    """The suite used a student's code while it was being collected without a student."""


class MissingNameFailure(SandboxFailure):
    """A test used a name that the solution does not provide."""

    def __init__(self, cause: Failure) -> None:
        super().__init__("failed", format_failure(cause))
        self.cause = cause


class Placeholder:
    """Stands in for an imported name until there is a student, or if the solution lacks it.

    Its own attributes start with "_", so that any use by a test reaches `__getattr__`.
    """

    _importer: "ProxyImporter"
    _module_name: str
    _name: str

    def __init__(self, importer: "ProxyImporter", module_name: str, name: str) -> None:
        vars(self).update(_importer=importer, _module_name=module_name, _name=name)

    def __getattr__(self, name: str) -> Any:
        # pytest probes every global for marks and fixtures.
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        self._fail_on_use()

    def _fail_on_use(self, *_: object, **__: object) -> None:
        self._importer.raise_missing_name(self._module_name, self._name)


for _operator in (PROXY_OPERATORS | {"__setattr__", "__instancecheck__"}) - {"__hash__"}:
    setattr(Placeholder, _operator, Placeholder._fail_on_use)


class ModuleProxy(ModuleType):
    """Forwards attribute access to a module in the guest. Its loader is a ProxyImporter."""

    def __getattribute__(self, name: str) -> Any:
        if name in _LOCAL_ATTRIBUTES:
            return super().__getattribute__(name)
        spec = super().__getattribute__("__spec__")
        if name == "__path__" and spec.submodule_search_locations is not None:
            return spec.submodule_search_locations
        return spec.loader.get_attribute(spec.name, name, sys._getframe(1))

    def __setattr__(self, name: str, value: object) -> None:
        # The import system binds a submodule to its package, which `get_attribute` does not need.
        if name in _LOCAL_ATTRIBUTES or name == "__path__" or type(value) is ModuleProxy:
            super().__setattr__(name, value)
        else:
            _get_session(self).set_module_attribute(self.__name__, name, value)

    def __delattr__(self, name: str) -> None:
        _get_session(self).delete_module_attribute(self.__name__, name)

    def __dir__(self) -> list[str]:
        return _get_session(self).list_module_attributes(self.__name__)


def _get_session(module: Any) -> SandboxSession:
    importer: ProxyImporter = module.__spec__.loader
    return importer.get_session_for(module.__name__)


class ProxyImporter:
    """A meta path finder and loader for the modules that students write."""

    def __init__(
        self, exports: Mapping[str, Callable[[], list[str]]], is_script: Callable[[str], bool]
    ) -> None:
        """`exports` maps each module name to the names that `import *` binds.

        They are the reference's names, so that a solution cannot replace one of the suite's.
        `is_script(module_name)` says whether a test that imports the module runs a program.
        """
        self._is_script = is_script
        self.exports = exports
        self.is_collecting = False
        self.needs_session = False  # whether collection used a student's code
        self.imported_modules: list[str] = []
        self.placeholders: list[Placeholder] = []
        self.load_failures: dict[str, LoadFailure] = {}  # by module name
        self._session: SandboxSession | None = None
        self._private_directory = ""
        self._loaded_modules: set[str] = set()

    def attach(self, session: SandboxSession, private_directory: str) -> None:
        """Direct all imports to a newly started process of `session`."""
        self._session = session
        self._private_directory = private_directory
        self._loaded_modules.clear()

    def load_names(self, module_name: str, names: tuple[str, ...] = ()) -> dict[str, Any]:
        """Return those of `names` that the module defines. A failed import is not retried."""
        if module_name in self.load_failures:
            return {}
        try:
            return self._load_module(module_name, names)
        except LoadFailure as failure:
            self.load_failures[module_name] = failure
            return {}

    def _load_module(self, module_name: str, names: tuple[str, ...] = ()) -> dict[str, Any]:
        is_reload = module_name in self._loaded_modules and not self.is_collecting
        self._loaded_modules.add(module_name)
        return self.require_session().load_module(module_name, names, is_reload)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.exports:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self.exports)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ModuleProxy(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        self.imported_modules.append(name)
        if self._session is None:
            return
        if self.is_collecting:
            self.load_names(name)
            return
        if self._is_script(name):
            self._import_script(self._session, name)
            return
        try:
            self._load_module(name)
        except LoadFailure as failure:
            self.load_failures.setdefault(name, failure)
            raise failure.error or self._session.record_failure(
                SandboxFailure("failed", failure.message)
            ) from None
        self.load_failures.pop(name, None)

    def _import_script(self, session: SandboxSession, name: str) -> None:
        """What a script raises, SystemExit included, belongs to the test that ran it."""
        try:
            session.import_script(name)
        except SyntaxError as error:
            location = session.record.last_exception_location
            self.load_failures.setdefault(name, LoadFailure("raised SyntaxError", location, error))
            raise

    def get_attribute(self, module_name: str, name: str, caller: FrameType) -> Any:
        """Return an attribute of a ModuleProxy, which the frame `caller` is reading."""
        code = caller.f_code
        is_import = code.co_name == "<module>" and code.co_code[caller.f_lasti] in _IMPORT_OPCODES
        if name == "__all__" and is_import:
            return self.exports[module_name]()
        if name == "__file__" and self._session and not self.is_collecting:
            return self._write_source_copy(module_name, caller)
        if name.startswith("__") and name not in _FORWARDED_DUNDERS:
            raise AttributeError(name)
        submodule_name = f"{module_name}.{name}"
        if submodule_name in self.exports and name not in self.exports[module_name]():
            return import_module(submodule_name)
        if not (is_import and self.is_collecting):
            return self.get_session_for(module_name).get_module_attribute(module_name, name)
        if self._session and name in (values := self.load_names(module_name, (name,))):
            return values[name]
        # One missing function must not prevent the tests of the others from being collected.
        self.placeholders.append(Placeholder(self, module_name, name))
        return self.placeholders[-1]

    def get_session_for(self, module_name: str) -> SandboxSession:
        """Return the session, unless the module failed to load during collection."""
        session = self.require_session()
        if module_name in self.load_failures and self.is_collecting:
            self.raise_missing_name(module_name, "")
        return session

    def raise_missing_name(self, module_name: str, name: str) -> NoReturn:
        failure = MissingNameFailure(self.explain_missing_name(module_name, name))
        raise self.require_session().record_failure(failure)

    def explain_missing_name(self, module_name: str, name: str) -> Failure:
        stem = module_name.replace(".", "/")
        is_package = self._session and f"{stem}/__init__.py" in self._session.files
        filename = to_filename(f"{stem}/__init__" if is_package else stem)
        if self._session and filename not in self._session.files:
            return Failure(FailureReason.MISSING_FILE, filename)
        if module_name in self.load_failures:
            return Failure(FailureReason.UNLOADABLE_FILE, filename)
        return Failure(FailureReason.MISSING_NAME, name)

    def require_session(self) -> SandboxSession:
        if self._session is None:
            self.needs_session = True
            raise SessionRequiredError
        return self._session

    def _write_source_copy(self, module_name: str, caller: FrameType) -> str:
        """Return the path of a copy of the module's source that the guest cannot modify."""
        if caller.f_globals.get("__name__") in ("importlib._bootstrap", "warnings"):
            raise AttributeError("__file__")
        filename = to_filename(module_name)
        os.makedirs(self._private_directory, exist_ok=True)
        path = os.path.join(self._private_directory, filename)
        with open(path, "wb") as file:
            file.write(self.require_session().files.get(filename, b""))
        linecache.checkcache(path)
        return path


def find_active_importer() -> ProxyImporter | None:
    """Return the importer of the suite whose code is being imported or run, if there is one."""
    return next((finder for finder in sys.meta_path if type(finder) is ProxyImporter), None)


def add_sources_to_linecache(session: SandboxSession) -> None:
    """Let `inspect.getsource` find the student's functions."""
    for name, content in session.files.items():
        with log_and_suppress(SyntaxError, UnicodeError, action=f"decode {name}"):
            lines = decode_source(content).splitlines(keepends=True)
            path = os.path.join(session.scratch_directory, name)
            linecache.cache[path] = len(content), None, lines, path
