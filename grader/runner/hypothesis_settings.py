"""Makes Hypothesis give every student the same inputs, whatever the clock and the disk hold."""

import os
from functools import cache
from importlib import import_module
from typing import Any


@cache
def pin_hypothesis_settings() -> None:
    """Override every `settings` object of this process, since a test can replace a profile."""
    hypothesis = import_module("hypothesis")
    settings, phase = hypothesis.settings, hypothesis.Phase
    get_phases, get_suppressed = settings.phases.fget, settings.suppress_health_check.fget
    getters: dict[str, Any] = {
        "derandomize": lambda _: True,
        "database": lambda _: None,
        "deadline": lambda _: None,
        "suppress_health_check": lambda self: tuple(
            dict.fromkeys((*get_suppressed(self), hypothesis.HealthCheck.too_slow))
        ),
        # Shrinking cannot change the outcome, but could turn a failure into a timeout.
        "phases": lambda self: tuple(
            item for item in get_phases(self) if item not in (phase.shrink, phase.explain)
        ),
    }
    for name, getter in getters.items():
        type.__setattr__(settings, name, property(getter))
    # Its caches would be written to the course, or read from the guest's directory.
    import_module("hypothesis.configuration").set_hypothesis_home_dir(os.devnull)
    # It also draws the literals of whichever modules are imported, including the solution.
    providers = import_module("hypothesis.internal.conjecture.providers")
    vars(providers)["_get_local_constants"] = lambda: providers._local_constants
