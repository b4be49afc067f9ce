"""The names of all message kinds, operations, events and node tags.

A message is a list. Requests and replies have five items:

    [kind, container changes, body, released object IDs, events]

`kind` is an `Operation` or a `Reply`. The changes are None in a nested request, which is one made
while another message is being encoded or decoded. `Control` and `Flat` messages have the shapes
given beside their names.

The constants are plain strings, because `marshal` cannot serialize an enum.
"""

from typing import Final

GUEST_STARTED: Final = b"!"  # written once by a spawned guest, before any frame


class Operation:
    """Request kinds. The comments give the body."""

    CALL: Final = "call"  # function, keyword pairs or None, *args
    GET_ATTRIBUTE: Final = "getattr"  # target, name
    SET_ATTRIBUTE: Final = "setattr"  # target, name, value
    DELETE_ATTRIBUTE: Final = "delattr"  # target, name
    LIST_ATTRIBUTES: Final = "dir"  # target
    APPLY_OPERATOR: Final = "operator"  # target, special method name, args
    CALL_METHOD: Final = "method"  # target, name, args, keyword pairs, defining class
    COPY: Final = "copy"  # target, is_deep
    CREATE_SUBCLASS: Final = "subclass"  # name, bases, namespace pairs
    POLL_TASK: Final = "poll"  # awaitable, ID of the sender's event loop, is_cancelled
    # Only a guest sends this, during LOAD_MODULE. The reply is whether to run the statement.
    START_STATEMENT: Final = "statement"  # file and line in a notebook, or "" and 0 after its last
    # Only the supervisor sends these.
    RUN_IN_LOOP: Final = "loop"  # ID of the running event loop, operation, *its arguments
    RUN_EXAMPLE: Final = "example"  # doctest source, pairs for a new namespace or None
    LOAD_MODULE: Final = "load"  # module name, reload, names to return
    ACCESS_MODULE: Final = "module"  # module name, attribute operation, *its other arguments
    CALL_BATCH: Final = "batch"  # module name, function name, packed cases
    GET_LAST_EXCEPTION: Final = "last_exception"  # nothing


class Reply:
    """Reply kinds. The comments give the body."""

    RETURN: Final = "return"  # value
    RETURN_ARGUMENT: Final = "argument"  # index of the request's argument that was returned
    RAISE: Final = "raise"  # exception; a guest adds file and line


REPLY_KINDS: Final = (Reply.RETURN, Reply.RETURN_ARGUMENT, Reply.RAISE)


class Control:
    """Messages that get no reply."""

    INITIALIZE: Final = "initialize"  # to the guest: [kind, sources, definitions_only]
    OUT_OF_MEMORY: Final = "out_of_memory"  # from an exiting guest: [kind]
    ENCODING_FAILED: Final = "encoding_failed"  # from an exiting guest: [kind, is_too_deep]


class Flat:
    """The request of a flat call (see `flat_call.py`), and its three possible replies."""

    CALL: Final = "flat"  # [kind, function's object ID, args, keywords, released object IDs]
    VALUE: Final = "value"  # [kind, node]
    ERROR: Final = "error"  # [kind, exception class name, node of its args, file, line]
    SYNCHRONIZE: Final = "synchronize"  # [kind, an object ID per list]; a `Reply` follows


class GuestEvent:
    """Notifications from the guest. The comments give the details."""

    OUTPUT: Final = "output"  # "stdout" or "stderr", text
    STATEMENT_SKIPPED: Final = "statement_skipped"  # file, line, exception
    WARNING: Final = "warning"  # Warning instance, line
    LOG_RECORD: Final = "log_record"  # logger name, level, message


class PatchEvent:
    """Changes to global state that a test made and the guest repeats, with their details."""

    SET_ATTRIBUTE: Final = "set_attribute"  # module name, qualified name, value
    RESTORE_ATTRIBUTE: Final = "restore_attribute"  # module name, qualified name
    SET_VARIABLE: Final = "set_variable"  # environment variable name, value or None
    RESTORE_VARIABLE: Final = "restore_variable"  # environment variable name
    CHANGE_DIRECTORY: Final = "change_directory"  # path
    SET_RANDOM_STATE: Final = "set_random_state"  # module name, state
    SET_SETTING: Final = "set_setting"  # module name, setting name, value
    RESTORE_SETTING: Final = "restore_setting"  # module name, setting name
    SET_WARNING_FILTERS: Final = "set_warning_filters"  # the items of `warnings.filters`
    FORWARD_LOGS: Final = "forward_logs"


class Tag:
    """The first item of a node, which is an encoded value. The comments give the other items.

    Practice data stores nodes on disk, so these values must not change. An immutable type's tag
    is its qualified name, and each value adapter defines the tags of its own library.
    """

    TUPLE: Final = "t"  # *items
    REFERENCE: Final = "r"  # ID of an object that both sides already know
    NAME: Final = "n"  # module name, qualified name; the supervisor may add an object ID
    FUNCTION: Final = "f"  # object ID
    CLASS: Final = "class"  # object ID, bases, (module, name), member names, abstract names
    INSTANCE: Final = "o"  # object ID, class, *contents of its built-in base
    PATH: Final = "pathlib.PosixPath"  # text
    CODE: Final = "code"  # source text; only in practice data
    BATCH_RESULTS: Final = "batch_results"  # list of nodes, one per call
    CALL_DETAILS: Final = "call_details"  # value, exception names, changed_arguments, file, line
    # Containers: object ID (0 for an unsynchronized copy), header, *items
    LIST: Final = "l"
    SET: Final = "s"
    DICT: Final = "d"
    COUNTER: Final = "Counter"
    ORDERED_DICT: Final = "OrderedDict"
    DEFAULT_DICT: Final = "defaultdict"
    DEQUE: Final = "deque"
    BYTEARRAY: Final = "bytearray"
    TYPED_ARRAY: Final = "typed"
    NAMESPACE: Final = "namespace"
