"""Starts the wheel's own Java runtime on first use, and finds its classes."""

import faulthandler
import gc
import importlib.metadata
import os
import sys
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeAlias

import jpype
import jpype.config

Java: TypeAlias = Any
"""A Java object or class. JPype makes their Python types at run time, so a type checker cannot know them."""

_PACKAGES = {
    "dev.lockstep.life": (
        "Analysis Box Census CensusFile Colouring Edit Engine Format InteractiveUniverse ObjectNames Orientation "
        "Pattern PictureOptions PictureWriter ReadOptions Rule SoupRange SoupSearch SoupSearchOptions UniverseOptions"
    ),
    "dev.lockstep.python": "Adapters CancelFlag",
    "dev.lockstep.random": "Distribution Generator Sobol",
    "dev.lockstep.runtime": "Device",
    "java.io": "ByteArrayInputStream ByteArrayOutputStream File",
    "java.math": "BigInteger",
    "java.util": "ArrayList",
    "java.util.stream": "Stream",
}
_CLASSES = {name: f"{package}.{name}" for package, names in _PACKAGES.items() for name in names.split()}

_lock = threading.Lock()
_start: Future[None] | None = None
_forked = False


class _Classes:
    """Java's classes by their simple names. Looking one up starts Java."""

    def __getattr__(self, name: str) -> Java:
        if name not in _CLASSES:
            raise AttributeError(name)
        _await_start()
        found = jpype.JClass(_CLASSES[name])
        setattr(self, name, found)
        return found


java = _Classes()


def is_forked() -> bool:
    """Whether this process was forked from one in which Java had started."""
    return _forked


def refuse_forked_process() -> None:
    """A fork copies none of Java's threads, so a call in the copy could wait for them for ever."""
    if _forked:
        raise RuntimeError(
            "Lockstep cannot run in a process that was forked after Lockstep's first use: "
            "start workers with multiprocessing.get_context('spawn'), or use threads"
        )


def _note_fork() -> None:
    global _forked
    _forked = _start is not None


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_note_fork)


def _await_start() -> None:
    global _start
    refuse_forked_process()
    with _lock:
        if _start is None:
            _start = Future()
            # Java can be started only once. On a thread of its own, Ctrl-C cannot leave it half started.
            threading.Thread(target=_report_start, args=[_start], name="lockstep-start").start()
    _start.result()


def _report_start(outcome: Future[None]) -> None:
    try:
        _start_java()
    except Exception as failure:
        outcome.set_exception(failure)
    else:
        outcome.set_result(None)


def _start_java() -> None:
    if jpype.isJVMStarted():
        raise RuntimeError("Lockstep needs its own Java runtime, but this process has started another through JPype")
    # In an editable install the Java files are not beside this file.
    home = Path(str(importlib.metadata.distribution("lockstep").locate_file("lockstep/java")))
    library = next(home.glob("runtime/*/server/*jvm.*"))
    # Java handles SIGSEGV as a matter of course. When faulthandler is disabled later, as it is when Python exits, it
    # would remove Java's handler along with its own.
    faulthandler.disable()
    # Shutting Java down would wait for its threads. It holds nothing that the end of the process does not release.
    jpype.config.onexit = False
    try:
        jpype.startJVM(
            *_options(home),
            jvmpath=library,
            classpath=sorted(home.glob("lib/*.jar")),
            convertStrings=True,
            interrupt=True,  # JPype then installs no handler for Ctrl-C.
        )
    except (OSError, RuntimeError) as failure:
        advice = f"; check LOCKSTEP_OPTS={os.environ['LOCKSTEP_OPTS']}" if os.environ.get("LOCKSTEP_OPTS") else ""
        raise RuntimeError(f"Java did not start: {failure}{advice}") from None
    # JPype follows Python's collections with Java's, to free the Python objects that Java holds. It holds none here,
    # and such a collection stalls a large run and hangs a forked process.
    gc.callbacks[:] = [callback for callback in gc.callbacks if getattr(callback, "__module__", "") != "_jpype"]
    jpype.JClass("java.lang.Thread").detach()


def _options(home: Path) -> list[str]:
    """The command line's options, those that its launcher and its jar's manifest add, and then the user's."""
    shared = (home / "lib" / "jvm.options").read_text(encoding="utf-8").splitlines()
    has_large_pages = os.path.isdir("/sys/kernel/mm/transparent_hugepage")
    return [
        *(line for line in shared if line.startswith("-")),
        *(["-XX:+UseTransparentHugePages"] if has_large_pages else []),
        "--enable-native-access=ALL-UNNAMED",
        "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
        "--add-exports=java.base/jdk.internal.vm.vector=ALL-UNNAMED",
        "-Djava.awt.headless=true",
        # SIGINT, SIGTERM, SIGHUP and SIGQUIT stay with Python.
        "-Xrs",
        # Java cuts the stack of Python's main thread down to this size.
        "-Xss8m",
        *os.environ.get("LOCKSTEP_OPTS", "").split(),
    ]
