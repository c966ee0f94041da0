"""Invents featured article nominations: a hidden quality draws supports, opposes and the close."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from fac_bot.discussion.model import Outcome
from fac_bot.processes.fac.titles import INDEX
from fac_bot.sample.story import Story, people, signature
from fac_bot.util.times import DAY

_PLACES = (
    "Arden",
    "Brackwater",
    "Corve",
    "Dunmere",
    "Eskvale",
    "Fenwick",
    "Glaisdale",
    "Harrow Point",
    "Ilmouth",
    "Kestrel Bay",
    "Lowther",
)
_THINGS = {
    "{} Lighthouse": "Coastal lighthouse",
    "Battle of {}": "Medieval battle",
    "{} warbler": "Species of songbird",
    "{} Viaduct": "Railway viaduct",
    "The {} Letters": "Epistolary novel",
    "{} hoard": "Bronze Age hoard",
    "Great Storm of {}": "Extratropical cyclone",
}
_POINTS = (
    "The lead repeats {{tq|widely regarded}} twice.",
    "What makes ref 12 a high-quality source?",
    "{{green|It was later rebuilt}}: when, and by whom?",
    "The second paragraph is hard to follow.",
    "Link this term where it first appears.",
)
_COORDINATOR = "Warden Quill"
# How long after a nomination turns a day older the coordinator visits it.
_ROUND = timedelta(hours=2)
# One edit: when, to which section, and its new heading or its added lines.
Edit = tuple[timedelta, str, str, str]


class Visit(NamedTuple):
    """What a coordinator sees of a nomination on their daily round."""

    days: int
    supports: int
    opposes: int
    has_source_review: bool


# How the coordinator closes a nomination on a visit, if they do. They must in the end.
Habit = Callable[[Visit, Random], Outcome | None]


def story(number: int, opened: datetime, random: Random, habit: Habit | None = None) -> Story:
    """With no habit, it is closed on its merits, on a day that was drawn when it opened."""
    cycle, place = divmod(number, len(_PLACES))
    subject = list(_THINGS)[number % len(_THINGS)].format(_PLACES[place])
    edition = cycle // len(_THINGS)
    subject += f" ({1700 + edition})" if edition else ""
    nominator, *reviewers = people(random, random.randint(5, 10))
    quality = random.gauss(0.6, 1)
    length = _minutes(random.uniform(24, 48) * DAY)
    edits: list[Edit] = []
    for check, reviewer in zip(("Image review", "Source review"), reviewers[::-1], strict=False):
        if random.random() < 0.75 + 0.25 * quality:
            at = _minutes(length * random.uniform(0.03, 0.7))
            result = random.choice(("All in order. '''Pass'''.", "I see nothing to fix."))
            edits.append((at, check, check, f"*{result} {signature(reviewer, opened + at)}"))
    for reviewer in reviewers[: max(1, round(4 + 1.5 * quality))]:
        edits += _review(reviewer, nominator, quality, opened, length, random)
    length, outcome = _close(habit, edits, random) if habit else (length, None)
    headings: dict[str, str] = {}
    bodies: dict[str, str] = {}
    head = (
        f"===[[{subject}]]===\n:<small>''Nominator(s): {signature(nominator, opened)}''</small>\n\n"
        f"I have expanded this article over the last year. {signature(nominator, opened)}\n"
    )
    pages = [(opened, head)]
    for at, section, heading, lines in sorted(edit for edit in edits if edit[0] < length):
        headings[section], bodies[section] = heading, f"{bodies.get(section, '')}{lines}\n"
        sections = (f"\n===={headings[name]}====\n{body}" for name, body in bodies.items())
        pages.append((opened + at, head + "".join(sections)))
    outcome = outcome or _on_its_merits(_visit(length.days, headings.values()), random)
    note = f"{{{{FACClosed|{'promoted' if outcome == 'pass' else 'archived'}}}}}"
    closing = f"{pages[-1][1]}\n{note} {signature(_COORDINATOR, opened + length)}\n"
    title = f"{INDEX}/{subject}/archive{random.choice((1, 1, 1, 2))}"
    return Story(title, subject, outcome, [*pages, (opened + length, closing)])


def article(subject: str, random: Random) -> str:
    kind = next(d for form, d in _THINGS.items() if form.strip("{} ").partition(" {")[0] in subject)
    prose = "It has a long and well recorded history. " * random.randint(200, 1200)
    return f"{{{{Short description|{kind}}}}}\n'''{subject}''' is invented. {prose}"


def _close(habit: Habit, edits: list[Edit], random: Random) -> tuple[timedelta, Outcome]:
    age, outcome = _ROUND, None
    while not outcome:
        age += DAY
        headings = {section: heading for at, section, heading, _ in sorted(edits) if at < age}
        outcome = habit(_visit(age.days, headings.values()), random)
    return age, outcome


def _visit(days: int, headings: Iterable[str]) -> Visit:
    sides = [heading.partition(" ")[0] for heading in headings]
    return Visit(days, sides.count("Support"), sides.count("Oppose"), "Source" in sides)


def _on_its_merits(seen: Visit, random: Random) -> Outcome:
    merit = seen.supports - 2.5 * seen.opposes + seen.has_source_review
    return "pass" if merit + random.gauss(0, 0.3) > 3.2 else "fail"


def _review(
    reviewer: str,
    nominator: str,
    quality: float,
    opened: datetime,
    length: timedelta,
    random: Random,
) -> list[Edit]:
    start = _minutes(length * random.uniform(0.02, 0.6))
    answer = start + _minutes(random.uniform(0.2, 3) * DAY)
    end = answer + _minutes(random.uniform(0.2, 3) * DAY)
    points = "".join(f"*{point}\n" for point in random.sample(_POINTS, random.randint(1, 4)))
    heading = f"Comments by {reviewer}"
    edits = [
        (start, reviewer, heading, f"{points}*That is all. {signature(reviewer, opened + start)}"),
        (answer, reviewer, heading, f"*:All addressed. {signature(nominator, opened + answer)}"),
    ]
    opinion = quality + random.gauss(0, 0.6)
    if abs(opinion + 0.45) > 0.25:
        side = "Support" if opinion > -0.45 else "Oppose"
        verdict = f"*::'''{side}'''. {signature(reviewer, opened + end)}"
        edits.append((end, reviewer, f"{side} from {reviewer}", verdict))
    return edits


def _minutes(length: timedelta) -> timedelta:
    return timedelta(minutes=length // timedelta(minutes=1))
