"""Reading and writing whole files safely."""

import bz2
import gzip
import os
from pathlib import Path
from typing import IO, cast

from fac_bot.util.errors import BotError


def read_text(path: Path, most: int = -1) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most)
        if "\0" not in text:
            return text
    except UnicodeDecodeError:
        pass
    raise BotError(f"{path} is not UTF-8 text. Save it as UTF-8.")


def write_atomically(path: Path, text: str) -> None:
    """Readers see the old file or the new one, whatever happens to this process or the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with partial.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def open_bytes(path: Path) -> IO[bytes]:
    """A plain, gzip or bzip2 file, told apart by its first bytes."""
    with path.open("rb") as file:
        magic = file.read(3)
    if magic[:2] == b"\x1f\x8b":
        return cast("IO[bytes]", gzip.open(path))
    return bz2.open(path) if magic == b"BZh" else path.open("rb")
