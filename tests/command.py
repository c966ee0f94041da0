"""Runs `fac-bot` as a user does: in a process of its own, which pywikibot needs."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

BOT = Path(__file__).parents[1] / "bot.py"
_NEEDS_A_WIKI = {"poll", "run", "backfill"}


class Bot:
    def __init__(self, home):
        self.home = home
        home.mkdir(exist_ok=True)
        # Given before the command: where to read from.
        self.source = []
        self.environment = {}

    def settings(self, text):
        (self.home / "fac-bot.toml").write_text(text)

    def run(self, *arguments, status=0):
        done = subprocess.run(
            **self._launch(arguments), capture_output=True, text=True, timeout=600
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def fails(self, *arguments):
        """The message, which must be short."""
        message = self.run(*arguments, status=1).stderr
        assert 0 < len(message.splitlines()) <= 2, message
        return message

    @contextmanager
    def started(self, *arguments):
        with (self.home / "output.txt").open("a") as output:
            process = subprocess.Popen(
                **self._launch(arguments), stdout=output, stderr=output, start_new_session=True
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def log(self):
        path = self.home / "logs" / "fac-bot.log"
        return path.read_text() if path.exists() else ""

    def _launch(self, arguments):
        named = self.source or (self.home / "user-config.py").exists()
        assert named or not _NEEDS_A_WIKI & set(arguments), "this would read the default wiki"
        return {
            "args": [sys.executable, BOT, "--home", self.home, *self.source, *arguments],
            "stdin": subprocess.DEVNULL,
            "cwd": self.home.parent,
            "env": os.environ | self.environment,
        }


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return found
