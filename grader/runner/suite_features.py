"""What a suite appears to use, judged by regular expressions over its source text."""

import re
from typing import NamedTuple, Self

_RESOURCE_METER_PATTERN = re.compile(
    r"\b(process_time|thread_time|getrusage)(?=(_ns)?\()|\btracemalloc(?=\.)"
)
# Ways to change a library's behaviour, which may fail to reach the guest.
# matplotlib's `patches` are shapes.
_LIBRARY_STATE_PATTERN = re.compile(
    r"patch(?!es\b)|mocker|setattr\(|errstate|seterr|(get|local)context|set_option|option_context"
    r"|filterwarnings|simplefilter|setrecursionlimit|setlocale|freeze_time|doctest|>>>|capfd|\s-W"
    r"|^\s*(?!self\b|cls\b)\w+\.[\w.]+ *= ",
    re.MULTILINE,
)


class SuiteFeatures(NamedTuple):
    uses_getsource: bool
    uses_module_file: bool
    uses_numpy_random: bool
    changes_library_state: bool
    resource_meter: str  # a function or module that measures its own process, or empty

    @classmethod
    def detect(cls, source: str) -> Self:
        meter = _RESOURCE_METER_PATTERN.search(source)
        return cls(
            uses_getsource="getsource" in source,
            uses_module_file=".__file__" in source,
            uses_numpy_random="numpy" in source and "random" in source,
            changes_library_state=_LIBRARY_STATE_PATTERN.search(source) is not None,
            resource_meter=meter[0] if meter else "",
        )
