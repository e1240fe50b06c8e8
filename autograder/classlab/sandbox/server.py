"""The warm process that children are forked from.

A fork inherits all its parent's memory. So this is a fresh interpreter, which is never sent a key,
a solution or anyone's work: each child reads its submission only after the fork.
"""

import contextlib
import gc
import importlib
import json
import os
import resource
import signal
import socket
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any, NoReturn

import psutil

from classcheck.run.child import serve
from classcheck.run.libraries import prepare_libraries
from classlab.errors import ClasslabError
from classlab.sandbox import limits
from classlab.sandbox.errors import CannotRun
from classlab.sandbox.preload import preload
from classlab.sandbox.readable import Readable
from classlab.sandbox.scratch import SLOT_LENGTH, remove


def main(folder: str, control_descriptor: str, *libraries: str) -> None:
    control = socket.socket(fileno=int(control_descriptor))
    settings = json.loads(Path(folder, "settings.json").read_bytes())
    children: dict[str, int] = {}
    confinements: dict[str, Any] = {}
    memory = 0
    try:
        while True:
            request, descriptors, *_ = socket.recv_fds(control, SLOT_LENGTH, 1)
            if not descriptors:
                break
            with contextlib.suppress(OSError):  # the worker may have finished
                os.write(descriptors[0], b" ")  # a receipt
            slot = request.decode().strip()
            memory = memory or _warm_up(libraries, settings["path"])  # only once it is needed
            scratch = f"{folder}/{slot}"
            if slot in children:
                # Only now may its id be reused, so the worker can never signal a stranger.
                _end(children.pop(slot))
            else:
                confinements[slot] = _confinement(settings, scratch)
            children[slot] = os.fork()
            if not children[slot]:
                _child(descriptors[0], scratch, confinements[slot], memory)
            os.close(descriptors[0])
    except BaseException:
        traceback.print_exc()  # for the launcher to report
        control.close()  # before its children end, so that no student is blamed for that
        _end(*children.values())
        os._exit(1)
    # The grader has finished, or been killed.
    _end(*children.values())
    remove(Path(folder))
    os._exit(0)


def _end(*children: int) -> None:
    for child in children:
        with contextlib.suppress(OSError):  # macOS refuses to signal one that has already died
            os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _warm_up(libraries: tuple[str, ...], path: list[str]) -> int:
    """Returns the size of the address space, which the children's limit is counted from."""
    preload(libraries)
    prepare_libraries()
    sys.path[:] = path
    gc.freeze()  # a collection in the child would copy every page
    return psutil.Process().memory_info().vms


def _confinement(settings: dict[str, Any], scratch: str) -> Any:
    """The confinement; None where the user waived it; or the reason why there can be none."""
    if not settings["confined"]:
        return None
    try:
        system = "macos" if sys.platform == "darwin" else "linux"
        confinement = importlib.import_module(f"classlab.sandbox.{system}").Confinement
        return confinement(Readable(**settings["readable"]), scratch, settings["in_container"])
    except Exception as error:
        return error


def _child(channel: int, scratch: str, confinement: Any, memory: int) -> NoReturn:
    try:
        os.dup2(1, 2)  # away from the server's log
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
        _set_limits(memory)
        if isinstance(confinement, Exception):
            raise confinement
        if confinement:
            confinement.enter()
        os.closerange(3, channel)
        os.closerange(channel + 1, 1024)
        os.write(channel, b"%d\n" % os.getpid())
        serve(os.fdopen(channel, "rb"), channel)
    except Exception as error:
        said = error if isinstance(error, ClasslabError) else CannotRun(repr(error))
        os.write(channel, f"{said}\n".encode())
    finally:
        os._exit(1)


def _set_limits(memory: int) -> None:
    # macOS reserves far more address space than it uses, so there memory is only polled.
    address_space = resource.RLIM_INFINITY if psutil.MACOS else memory + limits.MEMORY
    for kind, most in (
        (resource.RLIMIT_AS, address_space),
        (resource.RLIMIT_FSIZE, limits.FILE_SIZE),
        (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
        (resource.RLIMIT_CPU, limits.CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        with contextlib.suppress(ValueError, OSError):  # the limit is already lower
            resource.setrlimit(kind, (most, most))
