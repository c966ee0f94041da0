"""Draws to files, with no display and no global state."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from fac_bot.util.errors import BotError


@contextmanager
def figure(
    path: Path, rows: int = 1, columns: int = 1, size: tuple[float, float] = (5, 4)
) -> Iterator[Any]:
    """Gives the axes, and saves the figure afterwards."""
    drawing = Figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
    if path.suffix[1:].lower() not in drawing.canvas.get_supported_filetypes():
        raise BotError(f"A plot cannot be saved as {path.name}. End its name in .png or .svg.")
    yield drawing.subplots(rows, columns)
    path.parent.mkdir(parents=True, exist_ok=True)
    drawing.savefig(path, dpi=110)


def calibration(bins: list[dict[str, Any]], path: Path) -> None:
    with figure(path) as axes:
        axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect")
        axes.plot([b["forecast"] for b in bins], [b["passed"] for b in bins], "o-", label="fac-bot")
        axes.set(
            xlabel="Forecast chance of passing", ylabel="Share that passed", title="Calibration"
        )
        axes.legend()
