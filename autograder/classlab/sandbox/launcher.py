"""Owns the servers, and gives each program a fresh child in a clean folder."""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import classcheck
from classcheck.run.link import CHILD_ENVIRONMENT, Link
from classcheck.run.local import LocalRunner
from classlab.errors import ClasslabError
from classlab.files import MB
from classlab.sandbox.errors import CannotConfine, CannotRun
from classlab.sandbox.link import ForkedLink
from classlab.sandbox.preload import SERVERS, server_for
from classlab.sandbox.readable import library_path, readable
from classlab.sandbox.scratch import SLOT_LENGTH, fill, remove

INHERITED = ["HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "PYTHONHOME"]
INHERITED += ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]
# After a fork, macOS ends a process that starts Objective-C or asks for the proxy settings.
FORK_SAFETY = {"OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES", "no_proxy": "*"}
# The bigger servers load nothing until a submission needs them, and most never do.
WAIT_UNTIL_NEEDED = """\
import select
control = select.poll()
control.register({}, select.POLLIN)
if control.poll()[0][1] & select.POLLHUP:
    raise SystemExit
"""
CAN_FORK = hasattr(os, "fork")

Order = tuple[socket.socket, socket.socket]
"""Our end of the line to a child that has been asked for, and its end."""


class Server:
    """The launcher's end of one warm server."""

    def __init__(self, folder: Path, libraries: list[str]) -> None:
        self._folder = folder
        self.control, theirs = socket.socketpair()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        path = [str(Path(classcheck.__path__[0]).resolve().parent), *library_path()]
        command = "" if libraries is SERVERS[0] else WAIT_UNTIL_NEEDED.format(theirs.fileno())
        command += (
            f"import sys; sys.path[:] = {path!a}; "
            "from classlab.sandbox.server import main; main(*sys.argv[1:])"
        )
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", command, folder, str(theirs.fileno()), *libraries],
                cwd=folder,
                env=CHILD_ENVIRONMENT | FORK_SAFETY | inherited,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the grader, which then lets go of `control`
            )

    def order(self, slot: str) -> Order:
        """Ask for a child, which gets ready while this process does other work."""
        (self._folder / slot).mkdir(mode=0o700, exist_ok=True)
        ours, theirs = socket.socketpair()
        try:
            socket.send_fds(self.control, [slot.ljust(SLOT_LENGTH).encode()], [theirs.fileno()])
        except ConnectionError:
            ours.close()
            theirs.close()
            raise self._failure() from None
        return ours, theirs

    def collect(self, order: Order) -> tuple[socket.socket, int]:
        """The line to that child, and its process id."""
        ours, theirs = order
        with theirs:  # macOS may lose a socket that is closed before the server has received it
            select.select([ours, self.control], [], [])
        with ours.makefile(encoding="utf-8") as lines:
            greeting = lines.readline().strip()  # sent before any student code is
        if not greeting.isdigit():
            ours.close()
            raise ClasslabError(greeting) if greeting else self._failure()
        return ours, int(greeting)

    def wait(self) -> None:
        self._process.wait()
        self._log.close()

    def _failure(self) -> CannotRun:
        said = os.pread(self._log.fileno(), MB, 0).decode(errors="replace").strip().splitlines()
        if not said:
            return CannotRun("it crashed or was killed, perhaps for lack of memory")
        return CannotRun(f"it last said: {said[-1]}")


class Launcher:
    """Made once for a run. Worker processes inherit it, and each has scratch folders of its own."""

    def __init__(
        self,
        data: dict[str, Path],
        private: Sequence[Path],
        confined: bool,
        in_container: bool = False,
    ) -> None:
        if confined and not CAN_FORK:
            raise CannotConfine("Windows has no sandbox for it: grade in WSL 2, or on Gradescope.")
        self.folder = Path(tempfile.mkdtemp(prefix="classlab-")).resolve()
        self.folder.chmod(0o711)
        # Copies, so that allowing the data allows nothing that lies beside it.
        self._data = {name: self.folder / f"data-{n}" for n, name in enumerate(data)}
        for name, copy in self._data.items():
            shutil.copyfile(data[name], copy)
            copy.chmod(0o644)
        allowed = readable([*private, self.folder])
        allowed.whole += map(str, self._data.values())
        settings = {"confined": confined, "in_container": in_container, "path": library_path()}
        (self.folder / "settings.json").write_text(
            json.dumps(settings | {"readable": asdict(allowed)})
        )
        self._servers = [Server(self.folder, libraries) for libraries in SERVERS if CAN_FORK]
        self._ordered: dict[str, Order] = {}
        self._started: Counter[int] = Counter()
        self._local = None if CAN_FORK else LocalRunner(data, reuse=False)

    def start(self, files: Mapping[str, bytes], packages: set[str]) -> Link:
        if self._local:
            return self._local(files, packages)
        # Two folders take turns, so that one has a child ready while the other's is replaced.
        number = server_for(packages)
        server, slot = self._servers[number], f"{os.getpid()}-{number}-{self._started[number] % 2}"
        self._started[number] += 1

        def order() -> None:
            self._ordered[slot] = server.order(slot)

        if slot not in self._ordered:
            order()
        channel, pid = server.collect(self._ordered.pop(slot))
        fill(self.folder / slot, files, self._data)
        return ForkedLink(channel, pid, self.folder / slot, order)

    def close(self) -> None:
        for channel in chain(*self._ordered.values(), (s.control for s in self._servers)):
            channel.close()
        for server in self._servers:
            server.wait()
        remove(self.folder)
