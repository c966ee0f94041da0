"""Invents requests for adminship: votes drawn from a hidden level of support."""

from datetime import datetime, timedelta
from random import Random

from fac_bot.processes.rfa.model import LENGTH
from fac_bot.processes.rfa.titles import INDEX
from fac_bot.sample.story import PEOPLE, Story, people, signature, stamp
from fac_bot.util.times import HOUR

_WORDS = {
    "Support": "Trusted and needed.",
    "Oppose": "Not enough experience.",
    "Neutral": "Undecided.",
}
# Votes are saved in bunches, to keep a large invented archive small.
_EDIT_EVERY = 8 * HOUR


def story(number: int, opened: datetime, random: Random) -> Story:
    candidate = f"{PEOPLE[number % len(PEOPLE)].replace(' ', '')}{number}"
    nominator, *voters = people(random, random.randint(40, 160))
    support = random.betavariate(2.6, 1)
    votes = sorted(
        (opened + timedelta(minutes=int(LENGTH / HOUR * 60 * random.random() ** 2)), voter)
        for voter in voters
    )
    title, end = f"{INDEX}/{candidate}", opened + LENGTH
    sections = dict.fromkeys(_WORDS, "")

    def page(status: str) -> str:
        return (
            f"===[[{title}|{candidate}]]===\n'''{status}'''\n\n====Nomination====\n"
            f"{{{{User|{candidate}}}}} is ready. {signature(nominator, opened - 30 * HOUR)}\n\n"
            "====Discussion====\n" + "".join(f"====={s}=====\n{v}\n" for s, v in sections.items())
        )

    status = f"{{{{RfA tally|{candidate}}}}}; Scheduled to end {stamp(end)}"
    edits = {0: (opened, page(status))}
    for time, voter in votes:
        side = (
            "Neutral"
            if random.random() < 0.04
            else "Support"
            if random.random() < support
            else "Oppose"
        )
        sections[side] += f"#'''{side}''' {_WORDS[side]} {signature(voter, time)}\n"
        edits[1 + (time - opened) // _EDIT_EVERY] = time, page(status)
    supports, opposes, neutrals = (text.count("\n") for text in sections.values())
    passed = supports / max(supports + opposes, 1) + random.gauss(0, 0.02) > 0.7
    category = f"[[Category:{'S' if passed else 'Uns'}uccessful requests for adminship]]\n"
    closing = category + page(f"Final ({supports}/{opposes}/{neutrals}); ended {stamp(end + HOUR)}")
    return Story(
        title, candidate, "pass" if passed else "fail", [*edits.values(), (end + HOUR, closing)]
    )
