"""Loads labelled excerpts of nominations, and compares a reading with their labels."""

import tomllib
from pathlib import Path
from typing import Any

from fac_bot.config.settings import Settings
from fac_bot.discussion.lines import read_page
from fac_bot.processes.fac.model import Nomination
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.fac.verdict import verdict_on
from fac_bot.util.times import from_iso

Case = dict[str, Any]
# When, and under what settings, the nominations in verdicts/ are judged.
JUDGED_AT, SETTINGS = from_iso("2026-06-30T12:00Z"), Settings(coordinators=("Cora",))
_ROOT = Path(__file__).parent


def cases(pattern: str) -> list[Case]:
    """Of the files in this folder that match, such as "nominations/unseen-*"."""
    paths = sorted(_ROOT.glob(f"{pattern}.toml"))
    return [case for path in paths for case in tomllib.loads(path.read_text("utf-8"))["case"]]


def read(case: Case) -> Nomination:
    return FAC.read(read_page(case["text"]), None)


def status_of(case: Case) -> str:
    return verdict_on(read(case), None, JUDGED_AT, SETTINGS).status


def labels_of(nomination: Nomination, case: Case) -> Case:
    """The reading, under the keys of a case."""
    counted = [s for s in nomination.stances if s.side != "support" or s.scope == "content"]
    return {
        "stances": {stance.user: stance.side for stance in counted},
        "reviews": {check: nomination.reviews[check].result for check in case.get("reviews", ())},
        "withdrawal": nomination.withdrawal is not None,
        "waiting": sorted({w.user for w in nomination.waits if "question" not in w.reason}),
        "withheld": sorted({review.user for review in nomination.reviewers if review.withheld}),
        "notes": sorted({note.kind for note in nomination.coordinator_notes}),
    }


def misreadings(case: Case, nomination: Nomination) -> dict[str, tuple[Any, Any]]:
    """For each key of the case that was read wrongly: the label, and the reading."""
    found = labels_of(nomination, case)
    labelled = {
        k: sorted(set(v)) if isinstance(v, list) else v for k, v in case.items() if k in found
    }
    return {key: (label, found[key]) for key, label in labelled.items() if label != found[key]}
