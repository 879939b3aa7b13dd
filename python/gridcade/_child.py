"""The child process, and the messages to and from it. The other side is src/cli/env/messages.ts."""

import contextlib
import json
import os
import shlex
import shutil
import struct
import subprocess
import sys
import warnings
import weakref
from io import FileIO
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

_TAG = b"GCE1"
_HEADER = struct.Struct("<4sII")
_EXIT_SECONDS = 5
_WIDE_PIPE_BYTES = 2**20
_HOW_TO_START = (
    "Install Node and the npm package gridcade, or set GRIDCADE to its command line, "
    "such as 'node /path/to/gridcade/dist/src/main.js'."
)


class GridcadeError(RuntimeError):
    """The game refused a request, its rules failed, or its process could not be reached."""


class Child:
    """A running `gridcade env`. It ends when its standard input closes, so it cannot outlive this process."""

    def __init__(self, game: str) -> None:
        self._command = os.environ.get("GRIDCADE", "").strip() or "gridcade"
        try:
            program, *arguments = shlex.split(self._command)
            self._process = subprocess.Popen(
                [shutil.which(program) or program, *arguments, "env", game],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                # Ctrl-C is for this process, which may want to save a replay before it ends.
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise GridcadeError(f"Cannot run {self._command!r}: {error}. {_HOW_TO_START}") from None
        self._requests = cast(FileIO, self._process.stdin)
        self._replies = cast(FileIO, self._process.stdout)
        self._stop = weakref.finalize(self, _stop, self._process)
        self._has_replied = False
        self._why_closed: str | None = None
        _children.add(self)

    def ask(self, request: dict[str, Any], data: bytes = b"") -> tuple[Any, NDArray[np.uint8]]:
        """Returns the value and the bytes of the reply."""
        if self._why_closed:
            raise GridcadeError(self._why_closed)
        text = json.dumps(request, default=_as_json, allow_nan=False).encode()
        try:
            self._write(_HEADER.pack(_TAG, len(text), len(data)) + text + data)
            reply, payload = self._read_reply()
        except (BrokenPipeError, EOFError):
            self._stop()
            self._fail(self._describe_exit())
        except BaseException:
            self.close("This environment was interrupted in the middle of a call. Make a new one.")
            raise
        self._has_replied = True
        for warning in reply["warnings"]:
            warnings.warn(warning, stacklevel=2)
        if "error" in reply:
            raise GridcadeError(reply["error"])
        return reply.get("value"), payload

    def widen_pipe(self, reply_bytes: int) -> None:
        """Lets large replies pass in fewer pieces. Linux rations wide pipes, so small replies do without."""
        if sys.platform == "linux" and reply_bytes > _WIDE_PIPE_BYTES // 4:
            import fcntl

            with contextlib.suppress(OSError):
                fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, _WIDE_PIPE_BYTES)

    def close(self, why: str = "This environment is closed.") -> None:
        self._why_closed = self._why_closed or why
        self._stop()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "A Gridcade environment cannot be pickled or copied, because its games are in a child process. "
            "Pass env.spec, or a function that makes the environment."
        )

    def _write(self, message: bytes) -> None:
        rest = memoryview(message)
        while rest:
            rest = rest[self._requests.write(rest) :]

    def _read_reply(self) -> tuple[dict[str, Any], NDArray[np.uint8]]:
        header = self._read(_HEADER.size).tobytes()
        tag, text_length, data_length = _HEADER.unpack(header)
        if tag != _TAG:
            self._fail(
                f"{self._command!r} wrote {header!r} in place of a reply. "
                "It must be the Gridcade of this package's release, and nothing else may write to its standard output."
            )
        return json.loads(self._read(text_length).tobytes()), self._read(data_length)

    def _read(self, length: int) -> NDArray[np.uint8]:
        data = np.empty(length, np.uint8)
        rest = data.data
        while rest:
            count = self._replies.readinto(rest)
            if not count:
                raise EOFError
            rest = rest[count:]
        return data

    def _describe_exit(self) -> str:
        code = self._process.returncode
        how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
        remedy = "Make a new environment." if self._has_replied else _HOW_TO_START
        return f"The child process {self._command!r} {how}. Standard error may have the cause. {remedy}"

    def _fail(self, why: str) -> NoReturn:
        self.close(why)
        raise GridcadeError(why) from None


def _stop(process: "subprocess.Popen[bytes]") -> None:
    for pipe in (process.stdin, process.stdout):
        cast(FileIO, pipe).close()
    try:
        process.wait(_EXIT_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _as_json(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"An option must be a path, a number, a string, or a list or dict of them, not {value!r}.")


def _leave_children_to_parent() -> None:
    """Closes a fork's copies of the pipes, which would take the parent's replies and keep its children alive."""
    for child in _children:
        child.close("This environment belongs to the process that made it. Make a new one after a fork.")


_children: "weakref.WeakSet[Child]" = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_children_to_parent)
