"""Confinement on macOS, through Seatbelt."""

import json
import os
from pathlib import Path

import nono_py as nono

from classlab.sandbox.readable import Readable

# The library's profile is meant for whole tools, and allows these.
FORBIDDEN = ("process-fork", "process-exec*", "mach-lookup", "network*", "ipc-posix*")


class Confinement:
    def __init__(self, readable: Readable, scratch: str, in_container: bool) -> None:
        self._allowed = allowed = nono.CapabilitySet()
        for path in readable.whole:
            allow = allowed.allow_path if Path(path).is_dir() else allowed.allow_file
            allow(path, nono.AccessMode.READ)
        for path in readable.listed:
            allowed.platform_rule(
                f"(allow file-read* (literal {json.dumps(path, ensure_ascii=False)}))"
            )
        allowed.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        allowed.allow_path(scratch, nono.AccessMode.READ_WRITE)
        allowed.block_network()
        for operation in FORBIDDEN:
            allowed.platform_rule(f"(deny {operation})")

    def enter(self) -> None:
        nono.apply(self._allowed)
