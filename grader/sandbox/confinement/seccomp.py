"""The allowlist of system calls. It also blocks what Landlock ABI version 1 cannot restrict."""

import ctypes
import errno
import mmap
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from grader.sandbox.confinement.policy import ConfinementError
from grader.sandbox.confinement.prctl import PR_SET_NO_NEW_PRIVS, PR_SET_SECCOMP, call_prctl

assert sys.platform == "linux"

_ALLOWED_SYSCALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync
    fdatasync stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat
    munmap mremap mprotect brk mbind futex set_robust_list set_tid_address rseq sched_yield
    sched_getaffinity getcpu exit exit_group restart_syscall rt_sigaction rt_sigprocmask
    rt_sigreturn sigaltstack pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid poll ppoll select pselect6 epoll_create1
    epoll_ctl epoll_wait epoll_pwait recvfrom getsockname sendfile getgroups getpgrp
"""
# On ENOSYS, libc falls back to an older system call whose arguments a filter can inspect.
_ENOSYS_SYSCALLS = ("clone3", "openat2")
# TCGETS, TIOCGWINSZ, FIONBIO, FIONCLEX and FIOCLEX
_ALLOWED_IOCTLS = (0x5401, 0x5413, 0x5421, 0x5450, 0x5451)
_ALLOWED_FCNTLS = (0, 1, 2, 3, 4, 5, 1030)  # duplication, flags and F_GETLK; no leases or signals
_LOCKING_FCNTLS = (6, 7, 37, 38)  # F_SETLK, F_SETLKW, F_OFD_SETLK and F_OFD_SETLKW
_FICLONE = 0x40049409
_ALLOWED_MADVICE = (0, 1, 2, 3, 4, 8, 14, 15)  # hints that affect only the caller's memory
_SCMP_FLTATR_CTL_OPTIMIZE = 8
_OPTIMIZE_AS_BINARY_TREE = 2
_SECCOMP_MODE_FILTER = 2
_BPF_INSTRUCTION_BYTES = 8
_CLONE_THREAD = 0x10000
_SOCKET_TYPE_MASK = 0xF


class _BpfProgram(ctypes.Structure):
    """The kernel's `struct sock_fprog`."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def compile_filter() -> Callable[[], None]:
    """Compile the filter, and return a function that applies it to the calling process.

    Raise ConfinementError if libseccomp is unusable.
    """
    instructions = _compile_in_child_process()
    program = ctypes.byref(_BpfProgram(len(instructions) // _BPF_INSTRUCTION_BYTES, instructions))
    call_prctl(PR_SET_NO_NEW_PRIVS, 1)
    return lambda: call_prctl(PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program)


def _compile_in_child_process() -> bytes:
    """Return the BPF instructions. Importing pyseccomp here would slow down every later fork."""
    read_fd, write_fd = os.pipe()
    with open(read_fd, "rb") as pipe:
        if not (child_pid := os.fork()):
            try:
                _export_filter(write_fd)
            finally:
                os._exit(0)
        os.close(write_fd)
        instructions = pipe.read()
    os.waitpid(child_pid, 0)
    if not instructions:
        raise ConfinementError("the libseccomp library is missing or does not work")
    return instructions


def _export_filter(fd: int) -> None:
    """Build the filter with libseccomp, and write its BPF instructions to `fd`."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    with suppress(OSError):  # Older libseccomp lacks this. The kernel loads a tree much faster.
        rules.set_attr(_SCMP_FLTATR_CTL_OPTIMIZE, _OPTIMIZE_AS_BINARY_TREE)

    def add_rule(syscall: str, *conditions: object, action: int = seccomp.ALLOW) -> None:
        # Newer architectures lack the older calls, and older libseccomp lacks the newer ones.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, syscall) >= 0:
            rules.add_rule(action, syscall, *conditions)

    def match_bits(argument_index: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument_index, seccomp.MASKED_EQ, mask, value)

    def match_value(argument_index: int, value: int) -> object:
        return seccomp.Arg(argument_index, seccomp.EQ, value)

    for syscall in _ALLOWED_SYSCALLS.split():
        add_rule(syscall)
    for syscall in _ENOSYS_SYSCALLS:
        add_rule(syscall, action=seccomp.ERRNO(errno.ENOSYS))
    for syscall, flags_index in (("open", 1), ("openat", 2)):
        # Before ABI version 3, Landlock lets O_RDONLY | O_TRUNC truncate a read-only file.
        add_rule(syscall, match_bits(flags_index, os.O_TRUNC, 0))
        for access_mode in (os.O_WRONLY, os.O_RDWR):
            add_rule(syscall, match_bits(flags_index, os.O_ACCMODE, access_mode))
    for syscall, argument_index, values in (
        ("ioctl", 1, _ALLOWED_IOCTLS),
        ("fcntl", 1, _ALLOWED_FCNTLS),
        ("madvise", 2, _ALLOWED_MADVICE),
    ):
        for value in values:
            add_rule(syscall, match_value(argument_index, value))
    # A real lock could stall another process. These calls report success, and do nothing.
    add_rule("flock", action=seccomp.ERRNO(0))
    for command in _LOCKING_FCNTLS:
        add_rule("fcntl", match_value(1, command), action=seccomp.ERRNO(0))
    # On these errors, but not on EPERM, `Path.copy` falls back to an ordinary copy.
    add_rule("ioctl", match_value(1, _FICLONE), action=seccomp.ERRNO(errno.EOPNOTSUPP))
    add_rule("copy_file_range", action=seccomp.ERRNO(errno.EXDEV))
    add_rule("clone", match_bits(0, _CLONE_THREAD, _CLONE_THREAD))
    add_rule("prlimit64", match_value(0, 0), match_value(2, 0))
    add_rule("renameat2", match_value(4, 0))
    # A shared mapping of a deleted file would hold disk space that the supervisor cannot count.
    add_rule("mmap", match_bits(3, mmap.MAP_SHARED, 0))
    add_rule("mmap", match_bits(3, mmap.MAP_ANONYMOUS, mmap.MAP_ANONYMOUS))
    # asyncio wakes its event loop through a connected socket pair, which can reach nothing else.
    is_stream = match_bits(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    add_rule("socketpair", match_value(0, socket.AF_UNIX), is_stream)
    add_rule("sendto", match_value(4, 0))
    with open(fd, "wb") as file:
        rules.export_bpf(file)
