"""Replacements for what IPython gives a notebook, none of which has an effect on a result."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _NullObject:
    """Accepts any call or attribute. It is false, so libraries do not take it for a real shell."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __call__(self, *_: object, **__: object) -> "_NullObject":
        return self

    def __getattr__(self, name: str) -> "_NullObject":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __len__(self) -> int:
        return 0

    def __iter__(self) -> Any:
        return iter(())


def display(*values: object, **_: object) -> None:
    """Print `values`, as IPython does without a frontend."""
    for value in values:
        if not isinstance(value, _NullObject):
            print(value)


NOTEBOOK_GLOBALS = {"display": display, "get_ipython": _NullObject}
_EXPORTED_NAMES = ("display", "clear_output", "HTML", "Image", "Latex", "Markdown", "Math")


class _IPythonModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _NullObject if name[0].isupper() else _NullObject()


class _IPythonFinder:
    """A meta path finder and loader for IPython and all of its submodules."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "IPython" or isinstance(sys.modules.get(name.partition(".")[0]), _IPythonModule):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _IPythonModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        # Matplotlib reads `version_info` of any IPython that has been imported.
        vars(module).update(NOTEBOOK_GLOBALS, __all__=_EXPORTED_NAMES, version_info=(9, 0, 0))
        if module.__name__ == "IPython":
            vars(module)["display"] = __import__("IPython.display", fromlist=["display"])


_FINDER = _IPythonFinder()


def install_ipython_finder() -> None:
    """Make IPython importable. The real one comes first, if the course allows that library."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.append(_FINDER)
