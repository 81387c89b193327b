"""Stops an interpreter just before it would open the program, and forks it once for each run.

Python imports this file as the last step of its start. Each copy returns from the import, and so runs the program
exactly as an ordinary interpreter does. The original never returns. `warm.rs` is the other end of descriptor 3.
"""

import _weakref
import atexit
import gc
import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PR_SET_DUMPABLE = 4
PR_SET_NO_NEW_PRIVS = 38
LONGEST_ORDER = 1 << 16
MANY_OBJECTS = 20000
KEPT: "list[object]" = []


def may_act_when_freed(thing: object) -> bool:
    """Such as a file with text still to be written, or a generator that is inside a `try`."""
    kind = type(thing)
    if issubclass(kind, _weakref.ReferenceType):
        return getattr(thing, "__callback__", None) is not None
    if kind is _weakref.ProxyType or kind is _weakref.CallableProxyType:
        return True
    return hasattr(kind, "__del__") or issubclass(kind, type) and hasattr(thing, "__del__")


def prepare_quick_exit(c_exit: "Callable[[int], object]") -> None:
    """Freeing all that the interpreter holds takes most of a short run. It is skipped where it can have no effect."""
    main, streams = vars(sys.modules["__main__"]), (sys.stdout, sys.stderr)

    def at_exit() -> None:
        made = gc.get_objects()
        # Python takes `__file__` away when a program reaches its end, but not on `sys.exit`.
        has_ended_well = "__file__" not in main and not hasattr(sys, "last_value")
        is_as_it_was = atexit._ncallbacks() == handlers and (sys.stdout, sys.stderr) == streams
        # A program that freezes objects itself takes the first new one off the list, with others.
        is_all_known = len(made) < MANY_OBJECTS and any(thing is first for thing in made)
        if has_ended_well and is_as_it_was and is_all_known and not any(map(may_act_when_freed, made)):
            atexit.unregister(at_exit)
            atexit._run_exitfuncs()
            try:
                for stream in streams:
                    stream.flush()
                c_exit(0)
            finally:
                os._exit(1)
        gc.unfreeze()

    atexit.register(at_exit)
    handlers = atexit._ncallbacks()
    # From here on, the collector lists only new objects.
    gc.freeze()
    first: "list[object]" = []


def fork_for_each_run(folder: str) -> None:
    if sys.implementation.name != "cpython" or sys.version_info < (3, 8):
        raise NotImplementedError
    with open(os.path.join(folder, "opening.py"), "rb") as opening:
        exec(opening.read(), {})
    loaded = set(sys.modules)
    import _socket
    import ctypes
    import resource
    import struct

    # A program may have a file of its own by any of these names.
    for name in set(sys.modules) - loaded:
        del sys.modules[name]
    libc, whole = ctypes.CDLL(None), ctypes.c_ulong
    prctl, syscall, zero, one = libc.prctl, libc.syscall, whole(0), whole(1)
    server = _socket.socket(fileno=3)
    seccomp, flags, rules = server.recv(LONGEST_ORDER).split()
    instructions = ctypes.create_string_buffer(bytes.fromhex(rules.decode()))
    program = struct.pack("HP", len(rules) // 16, ctypes.addressof(instructions))
    lock = whole(int(seccomp)), one, whole(int(flags)), program
    # No copy may look into the original, or write to its memory.
    if prctl(PR_SET_DUMPABLE, zero, zero, zero, zero) or prctl(PR_SET_NO_NEW_PRIVS, one, zero, zero, zero):
        raise OSError
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nothing, number)
    os.close(nothing)
    work = os.getcwd()
    os.chdir("/")
    # Each copy would otherwise find out for itself that the program is no ZIP or folder.
    sys.path_importer_cache[sys.argv[0]] = None
    order = bytearray(LONGEST_ORDER)
    # Freeing these would make each copy write to the pages that hold them, which is slow.
    KEPT.append(locals())
    prepare_quick_exit(libc.exit)
    server.send(b"ready")

    while True:
        length, attached, _, _ = server.recvmsg_into([order], 64)
        streams = struct.unpack("3i", attached[0][2])
        copy = os.fork()
        if copy == 0:
            break
        for stream in streams:
            os.close(stream)
        _, status, usage = os.wait4(copy, 0)
        server.send(b"ended %d %d %d" % (status, (usage.ru_utime + usage.ru_stime) * 1e6, usage.ru_maxrss))

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(work)
    seconds, size, *arguments = order[:length].decode().split("\0")
    sys.argv += arguments
    getattr(sys, "orig_argv", []).extend(arguments)
    resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), int(size)))
    if prctl(PR_SET_DUMPABLE, one, zero, zero, zero) or syscall(*lock):
        raise OSError
    server.send(b"started %d" % os.getpid())
    server.close()


def customize_now() -> None:
    """Python would look for `usercustomize` next, in each copy."""
    usual = site.execusercustomize
    if site.ENABLE_USER_SITE:
        usual()
        site.execusercustomize = lambda: setattr(site, "execusercustomize", usual)


def stand_aside() -> None:
    """Leaves no trace of this file, and lets the installation's own `sitecustomize` run."""
    folder = os.environ.pop("PYTHONPATH")
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)
    del sys.modules["sitecustomize"]
    try:
        __import__("sitecustomize")
    finally:
        try:
            customize_now()
            fork_for_each_run(folder)
        except BaseException:
            os._exit(1)


stand_aside()
