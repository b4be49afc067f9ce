"""Makes a proxy class a subclass of the local library class that has the real class's name.

The name comes from a guest, so no code of the local class may ever run on the guest's behalf. The
class is therefore never a base and never the value of `__class__`: scikit-learn's `clone`, for
one, calls `estimator.__class__` with arguments that the estimator supplies.
"""

import sys
from functools import cache
from typing import Any, NoReturn

_SLOT_DESCRIPTORS = ("__dict__", "__weakref__")


def _raise_attribute_error(*_: object, **__: object) -> NoReturn:
    raise AttributeError("the proxied object does not define this member")


@cache
def create_shield(library_class: type) -> type:
    """Return a class that hides every method of `library_class` when it precedes it in an MRO."""
    namespace: dict[str, Any] = {
        name: vars(object).get(name, _raise_attribute_error)
        for name, member in vars(library_class).items()
        if name not in _SLOT_DESCRIPTORS and (callable(member) or hasattr(member, "__get__"))
    }
    if "__del__" in namespace:
        namespace["__del__"] = lambda _: None
    return type("Shield", (), namespace | {"__slots__": ()})


class _FacadeMetaclass(type):
    """The type of a class that has no instances, and forwards every use to a proxy class."""

    def mro(cls) -> list[type]:
        proxy_class, library_class = _get_facade_targets(cls)
        ancestors = [*type.__getattribute__(proxy_class, "__mro__")[:-1], *library_class.__mro__]
        return [cls, *dict.fromkeys(ancestors)]

    def __call__(cls, /, *args: Any, **keywords: Any) -> Any:
        return _get_facade_targets(cls)[0](*args, **keywords)

    def __getattribute__(cls, name: str) -> Any:
        return getattr(_get_facade_targets(cls)[0], name)

    def __eq__(cls, other: object) -> bool:
        return cls is other or _get_facade_targets(cls)[0] == other

    __hash__ = type.__hash__


def _get_facade_targets(facade: type) -> tuple[type, type]:
    targets: tuple[type, type] = vars(type)["__dict__"].__get__(facade)["targets"]
    return targets


def create_facade(proxy_class: type, library_class: type) -> type | None:
    """Return a `__class__` for instances of `proxy_class` that is a subclass of `library_class`.

    This serves a class with a memory layout of its own, such as `sqlite3.Connection`, which cannot
    be in the MRO of a proxy. Return None if `library_class` cannot be subclassed, or is outside the
    standard library: other compiled code, such as PyTorch's, casts whatever passes `isinstance`.
    """
    if library_class.__module__.partition(".")[0] not in sys.stdlib_module_names:
        return None
    base = library_class
    while type(base) is not type:  # Another metaclass would conflict with the facade's.
        base = base.__base__ or object
    namespace = {"targets": (proxy_class, library_class), "__slots__": ()}
    try:
        return type.__new__(_FacadeMetaclass, proxy_class.__name__, (base,), namespace)
    except TypeError:
        return None
