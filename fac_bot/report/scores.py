"""An evaluation's figures, for a terminal."""

from pathlib import Path
from typing import Any

from fac_bot.report.terminal import Terminal
from fac_bot.util.words import count

_MEASURES = {
    "brier": ("Brier score", ".4f"),
    "error": ("Error", ".1%"),
    "pr_auc": ("PR-AUC on failures", ".3f"),
}
_PERIOD_COLUMNS = [
    *("From", "Model", "Threshold", "Opened", "Calls", "Wrong", "Lead"),
    *("Brier ratio", "Forecast", "Passed"),
]


def show(figures: dict[str, Any], rule: str, plot: Path) -> None:
    terminal = Terminal()
    days = figures["retrain_days"]
    how = (
        f"and again every {count(days, 'day')}"
        if days
        else f"with {', '.join(figures['families'])}"
    )
    terminal.say(
        f"Trained on {figures['train']:,} that closed before {figures['split'][:10]}, {how}; "
        f"tested on {figures['test']:,}. Brackets hold 95% intervals.\n"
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
    terminal.say(
        f"\nThe mean forecast is {_figure(figures['mean_forecast'], '.1%')}, "
        f"and the pass rate {_figure(figures['pass_rate'], '.1%')}."
    )
    if figures["coverage"]:
        terminal.say(f"The 80% interval covers {_figure(figures['coverage'], '.1%')}.")
    if days:
        terminal.say("\nBy the period in which they opened:\n")
        terminal.table(_PERIOD_COLUMNS, [_period(period) for period in figures["periods"]])
    terminal.say(f"The calibration plot is {plot}.")


def _period(period: dict[str, Any]) -> list[Any]:
    calls = period["model"]
    return [
        period["start"][:10],
        "new" if period["replaced"] else "kept",
        f"{period['threshold']:.1%}" if period["threshold"] else "none",
        period["test"],
        calls["first_calls"],
        _figure(calls["wrong"], ".1%"),
        _value(calls["lead"], ".1%"),
        _value(period["brier_ratio"], ".3f"),
        _value(period["mean_forecast"], ".1%"),
        _value(period["pass_rate"], ".1%"),
    ]


def _value(figure: dict[str, float] | None, style: str) -> str:
    return "none" if figure is None else f"{figure['value']:{style}}"


def _figure(figure: dict[str, float] | None, style: str) -> str:
    if figure is None:
        return "none"
    return f"{figure['value']:{style}} [{figure['low']:{style}}, {figure['high']:{style}}]"
