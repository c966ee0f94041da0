#!/usr/bin/env python3
"""Starts the same command line as `fac-bot`."""

from fac_bot.cli import main

if __name__ == "__main__":
    main()
