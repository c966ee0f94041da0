"""Words for how the groups, and the forecast of the close, compare with what the closers did."""

from collections.abc import Iterator

from fac_bot.forecast.agreement import Agreement, WayCounts
from fac_bot.forecast.card import CLEAR_LEAD, ClosingBacktest
from fac_bot.util.words import count

AGREEMENT_COLUMNS = (
    *("Call", "Made", "Closed so within a week", "Later", "The other way"),
    *("All closed so", "Called on the eve"),
)
CONTEST_COLUMNS = ("Brier score of", "Forecast", "Rates of each group", "Standard error")


def agreement_rows(agreement: Agreement, rule: str) -> Iterator[list[str]]:
    calls = {
        "Ready to promote": agreement.promote,
        "Ready to archive": agreement.archive,
        f"To promote, by {rule}": agreement.baseline,
    }
    for call, way in calls.items():
        yield [
            call,
            f"{way.called:,}",
            *(_part(n, way.called) for n in (way.within_a_week, way.later, way.other_way)),
            f"{way.closed:,}",
            _part(way.on_the_eve, way.closed),
        ]


def agreement_in_words(agreement: Agreement, rule: str) -> str:
    return (
        f"It called {_way_in_words(agreement.promote, 'promote', 'promoted', 'archived')} "
        f"It called {_way_in_words(agreement.archive, 'archive', 'archived', 'promoted')} "
        f"For comparison, a count of {rule} called "
        f"{_way_in_words(agreement.baseline, 'promote', 'promoted', 'archived')}"
    )


def without_an_eve(agreement: Agreement) -> list[str]:
    if not agreement.no_eve:
        return []
    return [
        f"The last two columns leave out {count(agreement.no_eve, 'discussion')} "
        "with no step in the day before the close."
    ]


def contest_rows(backtest: ClosingBacktest) -> Iterator[list[str]]:
    contests = {"Promotion and archiving": backtest.each_way, "Any close": backtest.either_way}
    for name, it in contests.items():
        yield [name, *(f"{score:.4f}" for score in (it.forecast, it.group_rates, it.error))]


def whether_shown(backtest: ClosingBacktest | None) -> str:
    subject = "The chance of a close within a week"
    if backtest is None:
        return f"{subject} is not shown, because there are too few discussions to test it on."
    shown, beat = ("shown", "beat") if backtest.is_won else ("not shown", "did not beat")
    return (
        f"{subject} is {shown}. In a backtest on {count(backtest.discussions, 'discussion')}, it "
        f"{beat} the rates of each group alone by {CLEAR_LEAD} standard errors on both scores."
    )


def _way_in_words(way: WayCounts, action: str, that_way: str, other_way: str) -> str:
    return (
        f"{way.called:,} ready to {action}: {way.within_a_week:,} {that_way} within a week, "
        f"{way.later:,} later, and {way.other_way:,} {other_way}. "
        f"Of {way.closed:,} {that_way}, it called {way.on_the_eve:,} on the eve."
    )


def _part(number: int, whole: int) -> str:
    return f"{number:,} ({number / whole:.0%})" if whole else "0"
