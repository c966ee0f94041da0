"""An evaluation's figures, for a terminal."""

from pathlib import Path
from typing import Any

from fac_bot.report.terminal import Terminal

_MEASURES = {
    "brier": ("Brier score", ".4f"),
    "error": ("Error", ".1%"),
    "pr_auc": ("PR-AUC on failures", ".3f"),
}


def show(figures: dict[str, Any], rule: str, plot: Path) -> None:
    terminal = Terminal()
    terminal.say(
        f"Trained on {figures['train']:,} that closed before {figures['split'][:10]}, with "
        f"{', '.join(figures['families'])}; tested on {figures['test']:,}. "
        "Brackets hold 95% intervals.\n"
    )
    terminal.table(
        ["Hours", "Open", "Forecast", *(name for name, _ in _MEASURES.values()), "Brier ratio"],
        [
            [
                *((age["hours"], age["open"]) if who == "model" else ("", "")),
                label,
                *(_figure(age[who][key], style) for key, (_, style) in _MEASURES.items()),
                _figure(age["brier_ratio"], ".3f") if who == "model" else "",
            ]
            for age in figures["ages"]
            for who, label in (("model", "fac-bot"), ("baseline", "share curve"))
        ],
    )
    terminal.say(f"\nMean Brier ratio: {_figure(figures['brier_ratio'], '.3f')}\n", "bold")
    terminal.table(
        ["First calls by", "Made", "Wrong", "Lead"],
        [
            [
                label,
                calls["first_calls"],
                _figure(calls["wrong"], ".1%"),
                _figure(calls["lead"], ".1%"),
            ]
            for label, calls in (("fac-bot", figures["model"]), (rule, figures["baseline"]))
        ],
    )
    if figures["coverage"]:
        terminal.say(f"\nThe 80% interval covers {_figure(figures['coverage'], '.1%')}.")
    terminal.say(f"The calibration plot is {plot}.")


def _figure(figure: dict[str, float] | None, style: str) -> str:
    if figure is None:
        return "none"
    return f"{figure['value']:{style}} [{figure['low']:{style}}, {figure['high']:{style}}]"
