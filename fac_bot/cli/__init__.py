"""The command line. Each command imports what it needs when it runs, so `--help` is quick."""

from fac_bot.cli.main import main

__all__ = ["main"]
