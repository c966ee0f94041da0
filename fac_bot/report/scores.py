"""An evaluation's figures, for a terminal."""

from itertools import groupby
from pathlib import Path
from typing import Any

from fac_bot.forecast.agreement import Agreement, MissKind
from fac_bot.forecast.card import ClosingBacktest
from fac_bot.forecast.forecaster import Forecaster
from fac_bot.report import closes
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
_MISSES: dict[MissKind, str] = {
    "other way": "Called, and closed the other way",
    "early": "Called more than a week early",
    "not called": "Closed without a call on the eve",
}
_MOST_MISSES = 25


def show(figures: dict[str, Any], forecaster: Forecaster, plot: Path) -> None:
    terminal, rule = Terminal(), forecaster.rule_of_thumb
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
    if forecaster.grouping:
        _verdict(terminal, Agreement.from_saved(figures["verdict"]), forecaster.grouping.rule)
        _closing(terminal, figures["closing"])
    terminal.say(f"The calibration plot is {plot}.")


def _verdict(terminal: Terminal, agreement: Agreement, rule: str) -> None:
    terminal.say("\nThe verdict against the closes\n", "bold")
    terminal.table(closes.AGREEMENT_COLUMNS, closes.agreement_rows(agreement, rule))
    for sentence in closes.without_an_eve(agreement):
        terminal.say(f"\n{sentence}")
    for kind, of_the_kind in groupby(agreement.misses, lambda miss: miss.kind):
        misses = list(of_the_kind)
        terminal.say(f"\n{_MISSES[kind]}:")
        for miss in misses[:_MOST_MISSES]:
            terminal.say(f"  - {miss.title}: {miss.why}")
        if more := len(misses[_MOST_MISSES:]):
            terminal.say(f"  and {more:,} more, which --json lists")


def _closing(terminal: Terminal, closing: dict[str, Any]) -> None:
    backtest = closing["backtest"] and ClosingBacktest.from_saved(closing["backtest"])
    terminal.say("\nWhen discussions close\n", "bold")
    terminal.say(f"{closes.whether_shown(backtest)}\n")
    if backtest:
        terminal.table(closes.CONTEST_COLUMNS, closes.contest_rows(backtest))
        terminal.say()
    if closing["shown"]:
        terminal.say(
            f"On the {count(closing['steps'], 'test step')} that showed it, its Brier score is "
            f"{_figure(closing['brier'], '.4f')}, against {_figure(closing['group_rates'], '.4f')} "
            f"for the rates: a ratio of {_figure(closing['brier_ratio'], '.3f')}.\n"
        )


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
