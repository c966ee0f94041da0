"""Describes a model to the people who must decide whether to trust it."""

from fac_bot.forecast.model import Model
from fac_bot.processes import PROCESSES
from fac_bot.words import count

_SOURCES = {
    "revisions": "the wiki's page histories",
    "page": "closed pages with no history",
    "wiki-Elec": "wiki-Elec (SNAP: Leskovec, Huttenlocher and Kleinberg, 2010)",
    "wiki-RfA": "wiki-RfA (SNAP: West, Paskov, Leskovec and Potts, 2014)",
}
_FINAL_VOTES_ONLY = (
    "The data sets hold final votes only, so a backtest on them misses strikes and changes of "
    "side. Their first and last votes stand in for the opening and the close."
)


def trained_on(model: Model) -> str:
    card = model.card
    sources = " and ".join(_SOURCES[source] for source in card["sources"])
    discussions = count(card["discussions"], PROCESSES[model.kind].name)
    return f"{discussions} from {card['from'][:4]} to {card['to'][:4]}, from {sources}"


def card_of(model: Model) -> str:
    """As Markdown."""
    card, brier, calls = model.card, model.card["brier"], model.card["first_calls"]
    settled = (
        f"A discussion is settled once either outcome is {model.threshold:.1%} likely. "
        f"Of {calls['made']:,} first calls at that threshold, {calls['wrong']:,} were wrong."
        if model.threshold
        else "Too few calls could be made to fit a threshold, so nothing is called settled."
    )
    lines = [
        f"# {model.name}\n\n## Data\n",
        f"{trained_on(model)}. The first opened on {card['from']} and the last closed on "
        f"{card['to']}; {card['passed']:,} passed. Trained {card['trained']}.\n",
        *(
            [f"{_FINAL_VOTES_ONLY}\n"]
            if any(s.startswith("wiki-") for s in card["sources"])
            else []
        ),
        "## Features\n",
        f"A linear model{' and boosted trees' if card['trees'] else ''} on: "
        f"{', '.join(f'`{name}`' for name in model.scaling.features)}.\n",
        "## Backtest\n",
        "Every step of the later 60% of the discussions, each forecast by a model fitted only on "
        "what had closed earlier. The same splits chose the features and the threshold, so these "
        "figures are a little kind; `fac-bot evaluate` holds a period out of every choice.\n",
        "| Forecast | Brier score |\n|---|---|",
        f"| Linear model and trees | {brier['recipe']:.4f} |",
        f"| Calibrated tally | {brier['tally']:.4f} |",
        f"| Base rate | {brier['base_rate']:.4f} |\n",
        f"{settled}\n\n## Calibration\n\n| Mean forecast | Passed | Steps |\n|---|---|---|",
        *(
            f"| {b['forecast']:.1%} | {b['passed']:.1%} | {b['steps']:,} |"
            for b in card["calibration"]
        ),
    ]
    return "\n".join(lines) + "\n"
