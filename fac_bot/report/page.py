"""The report as wikitext. Whatever the template prints is escaped, unless it is `Wikitext`."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from fac_bot.config.settings import Settings
from fac_bot.report import view
from fac_bot.report.control import ControlPages
from fac_bot.report.report import Report
from fac_bot.util import words

_MARKUP = re.compile(
    r"""[&<>\[\]{}|~=_"] | '(?=')|(?<=')'|^'|'$ | ^[*\#:;!-]
    | :(?=\S)(?<!\d:)                # would start an address, or end a namespace
    | (?<=ISBN)\s | (?<=RFC)\s | (?<=PMID)\s""",
    re.X,
)
_STATE = re.compile(r"<!-- state (\w+) -->")


class Wikitext(str):
    """Text that is already safe to put on the page."""


def escape(value: object) -> Wikitext:
    if isinstance(value, Wikitext):
        return value
    text = " ".join(words.printable(str(value)).split())
    return Wikitext(_MARKUP.sub(lambda found: f"&#{ord(found[0])};", text))


def link(target: str, label: str) -> Wikitext:
    """The leading colon keeps a title from being taken for a category or a file."""
    namespace, colon, name = target.partition(":")
    return Wikitext(f"[[:{escape(namespace)}{colon}{escape(name)}|{escape(label)}]]")


def wikitext(report: Report, settings: Settings, control: ControlPages | None) -> str:
    return _template().render(
        report=report,
        guide=[line for part in report.parts for line in part.process.guide(settings)],
        control=control,
        time=words.minute(report.time),
        summary=view.summary(report),
        cautions=view.cautions(report),
        sections=view.sections(report),
        changes=view.changes(report),
        record=view.record(report),
    )


def state_of(text: str) -> str | None:
    """The state of the report that a saved page shows."""
    return found[1] if (found := _STATE.search(text)) else None


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("fac_bot.report"),
        finalize=escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Wikitext has its own use for braces.
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="${",
        variable_end_string="}",
        comment_start_string="<#",
        comment_end_string="#>",
    )
    environment.globals["link"] = link
    return environment.get_template("report.wiki")
