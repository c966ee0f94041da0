"""Small invented pages. `@Bo` in a text stands for Bo's signature, an hour after the last."""

import re
from datetime import UTC, datetime, timedelta
from itertools import count

from fac_bot.features.election import Election
from fac_bot.processes.rfa.data_sets import summarise

START = datetime(2026, 3, 1, 9, tzinfo=UTC)
FAC_HEAD = """===[[Oak]]===
:<small>''Nominator(s): @Ada''</small>
A tree. @Ada

"""
RFA_HEAD = """===[[Wikipedia:Requests for adminship/Ash|Ash]]===
{status}
====Nomination====
{{{{User|Ash}}}} is ready. @Ada
====Discussion====
"""


def stamp(time):
    return f"{time:%H:%M}, {time.day} {time:%B %Y} (UTC)"


def signature(user, time):
    return f"[[User:{user}|{user}]] ([[User talk:{user}|talk]]) {stamp(time)}"


def signed(text, start=START, gap=timedelta(hours=1)):
    steps = count()
    return re.sub(r"@(\w+)", lambda m: signature(m[1], start + next(steps) * gap), text)


def fac(body, start=START):
    return signed(FAC_HEAD + body, start)


def rfa(support="", oppose="", neutral="", end=None, start=START, gap=timedelta(hours=1)):
    status = f"'''{{{{RfA tally|Ash}}}}; Scheduled to end {stamp(end)}'''" if end else ""
    votes = (
        f"=====Support=====\n{support}\n=====Oppose=====\n{oppose}\n=====Neutral=====\n{neutral}"
    )
    return signed(RFA_HEAD.format(status=status) + votes, start, gap)


def election(supports, opposes, end, hours=160):
    """An RfA whose votes come in evenly over its first `hours`, the two sides mixed."""
    opened = end - timedelta(days=7)

    def votes(side, number):
        return "\n".join(
            f"#Yes. {signature(f'{side}{n}', opened + timedelta(hours=hours * (n + 0.5) / number))}"
            for n in range(number)
        )

    return rfa(votes("S", supports), votes("O", opposes), end=end, start=opened)


def summary_of_votes(votes, outcome="pass"):
    """Of an election of Ash. Each vote is a user, a sign and a time."""
    return summarise(Election(outcome, "Ash", [], votes))


READY = """====Image review====
All licensed. @Im
====Source review====
All reliable. @So
====Bo====
'''Support'''. @Bo
====Cy====
'''Support'''. @Cy
====Di====
'''Support'''. @Di
"""
