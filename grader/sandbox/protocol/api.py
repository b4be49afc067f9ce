"""The part of the protocol that packages outside the sandbox may import."""

from grader.sandbox.protocol.adapters.allowed_libraries import set_allowed_libraries
from grader.sandbox.protocol.adapters.registry import (
    VALUE_MODULES,
    find_adapter,
    seed_library_generators,
)
from grader.sandbox.protocol.adapters.stdlib_containers import get_builtin_base
from grader.sandbox.protocol.batch import (
    RUN_STATEMENTS,
    BatchCall,
    CallResult,
    Case,
    Code,
    pack_case,
    prepare_calls,
    run_cases,
)
from grader.sandbox.protocol.errors import ProtocolError
from grader.sandbox.protocol.plain_data import (
    NotPlainDataError,
    decode_value,
    encode_value,
    to_builtin_value,
    to_plain_data,
)
from grader.sandbox.protocol.proxies import PROXY_OPERATORS, is_proxy
from grader.sandbox.protocol.shared_names import get_exception_names

__all__ = [
    "PROXY_OPERATORS",
    "RUN_STATEMENTS",
    "VALUE_MODULES",
    "BatchCall",
    "CallResult",
    "Case",
    "Code",
    "NotPlainDataError",
    "ProtocolError",
    "decode_value",
    "encode_value",
    "find_adapter",
    "get_builtin_base",
    "get_exception_names",
    "is_proxy",
    "pack_case",
    "prepare_calls",
    "run_cases",
    "seed_library_generators",
    "set_allowed_libraries",
    "to_builtin_value",
    "to_plain_data",
]
