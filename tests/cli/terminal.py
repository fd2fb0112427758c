"""Runs `replay -i` in a real pseudo-terminal, and reads its screen as a terminal would."""

import os
import sys
import termios

import pexpect
import pyte

PATIENCE = 60  # seconds; spent only when a test fails
ROWS, COLUMNS = 24, 80


class Terminal:
    def __init__(self, *arguments, folder, **variables):
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self.written = b""
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "tablelog", "replay", "-i", *map(str, arguments)],
            cwd=folder,
            dimensions=(ROWS, COLUMNS),
            env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **variables},
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def _read(self):
        data = self.process.read_nonblocking(65536, PATIENCE)
        self.written += data
        self._stream.feed(data)

    def shows(self, *wanted):
        """Waits until all of these are on the screen."""
        try:
            while not all(part in self.text for part in wanted):
                self._read()
        except (pexpect.TIMEOUT, pexpect.EOF):
            raise AssertionError(f"{wanted} never showed on:\n{self.text}") from None
        return True

    def press(self, keys, *wanted):
        self.process.send(keys)
        return self.shows(*wanted)

    def ends(self):
        """The exit status, once the terminal is known to be as it was."""
        try:
            while True:
                self._read()
        except pexpect.EOF:
            modes = termios.tcgetattr(self.process.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        assert self.written.rfind(b"\x1b[?1049l") > self.written.rfind(b"\x1b[?1049h") >= 0
        assert not self._screen.cursor.hidden
        return self.process.wait()
