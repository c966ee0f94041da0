"""The audit, as JSON and for a terminal."""

from collections.abc import Sequence
from typing import Any

from fac_bot.processes.auditing import Audit
from fac_bot.report.terminal import Terminal
from fac_bot.util import words


def as_json(audits: Sequence[Audit], kinds: Sequence[str]) -> dict[str, Any]:
    """`checked` has all the `kinds`, whichever were audited."""
    by_kind = {audit.process.kind: audit for audit in audits}
    return {
        "checked": dict.fromkeys(kinds, 0) | {kind: a.checked for kind, a in by_kind.items()},
        "doubtful": [{"kind": k} | f._asdict() for k, a in by_kind.items() for f in a.doubtful],
        "left_out": [{"kind": k} | f._asdict() for k, a in by_kind.items() for f in a.left_out],
        "years": [
            {"kind": kind, "year": year} | rate._asdict()
            for kind, audit in by_kind.items()
            for year, rate in audit.years.items()
        ],
        "problems": [audit.alarm for audit in audits if audit.alarm],
    }


def show(audit: Audit, terminal: Terminal) -> None:
    terminal.say(f"{audit.process.name}: {audit}.", "bold")
    for heading, findings in (("Doubtful", audit.doubtful), ("Left out", audit.left_out)):
        if findings:
            terminal.say(f"\n{heading}", "bold")
            terminal.say("\n".join(f"{title}: {why}." for title, why in findings))
    if audit.years:
        terminal.say()
        terminal.table(
            ("Year", "Checked", "Doubtful", "Rate"),
            (
                (year, f"{checked:,}", f"{doubtful:,}", words.percent(doubtful / checked))
                for year, (checked, doubtful) in audit.years.items()
            ),
        )
    if audit.alarm:
        terminal.say(f"Problem: {audit.alarm}.", "bold")
    terminal.say()
