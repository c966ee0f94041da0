"""Takes out of wikitext what its author did not say: hidden, quoted and struck text.

Every function here keeps the number of lines. Every pattern gives up at the next opener of its
own kind, so markup left open costs linear time and hides nothing beyond itself.
"""

import re

import mwparserfromhell

# Stands for something taken out. MediaWiki keeps this character for the same job.
GAP = "\x7f"

_SAME_AS = {
    "\r": "\n",
    **dict.fromkeys("\ufeff\u200b\u200e\u200f", ""),
    **dict.fromkeys("\xa0\u202f\u2009", " "),
}
_SPACE_ENTITY = re.compile(r"&(?:(nbsp|#160|#32)|lrm|rlm);")


def template(names: str, nesting: int = 3) -> str:
    """A pattern for a whole call of one of these templates, within one section."""
    plain = r"[^{}\n]++|\n(?!=)|\{(?!\{)|\}(?!\})"
    body = f"(?:{plain})*+"
    for _ in range(nesting):
        body = rf"(?:{plain}|\{{\{{{body}\}}\}})*+"
    return rf"\{{\{{\s*+(?:template:)?(?:{names})\s*+(?:\|{body})?\}}\}}"


_HIDDEN = re.compile(
    r"""<(?: !--(?:[^<-]++|<(?!!--)|-(?!->))*+-->
       | (nowiki|pre|syntaxhighlight|source|blockquote|q)(?:\s[^<>]*+)?(?<!/)>
         (?:[^<]++|<(?!/?\1\b))*+ </\1\s*> )""",
    re.I | re.X,
)
_BLOCK_QUOTES = (
    r"tq[b2]|talk[ _]?quote(?:[ _]?block)?|(?:block|c|pull[ _]?)?quote|quotation|quote[ _]box|bq"
)
_QUOTE = re.compile(
    template(
        rf"({_BLOCK_QUOTES})|tq[qi]?i?|talk[ _]?quote[ _]?inline|!?[mb]?xt[dgn]?|gi|dark[ _]?green"
        r"|green|red|blue|teal|purple|maroon|gr[ae]y|highlight|text[ _]?diff"
    ),
    re.I,
)
# Bold on the outside makes it the writer's own word, in a colour.
_COLOURED_VOTE = re.compile(r"'''\{\{(?:green|red)\|(\w{6,7})\}\}'''", re.I)
_ANOTHER_COMMENT = re.compile(r"\(UTC\)[^\n]{0,40}\n+[*#:]")
_STRIKE = r"(?:s|del|strike)"
_STRUCK_TAG = re.compile(
    rf"""<{_STRIKE}(?:\s[^<>]*+)?>
    (?: [^<\n]++ | <(?!/?{_STRIKE}[\s>]) | \n(?!=|\#[^#*:]) )*+
    </{_STRIKE}\s*>""",
    re.I | re.X,
)
# People mistype the closing tag as another opening one, or leave it out.
_STRUCK_OPEN = re.compile(
    rf"<{_STRIKE}(?:\s[^<>\n]*+)?>(?:[^<\n]++|<(?!{_STRIKE}/?>))*+(?:<{_STRIKE}/?>)?", re.I
)
_STRUCK_STYLE = re.compile(
    r"<span [^<>]{0,200}?line-through[^<>]*+>(?:[^<\n]++|<(?!/?span))*+(?:</span>)?", re.I
)
_ANY_STRIKE = re.compile(rf"<(?:{_STRIKE}[\s>]|span [^<>]{{0,200}}line-through)", re.I)
_STRUCK_TEMPLATE = re.compile(template(r"s|del|strike(?:[ _]?(?:out|through))?|struck"), re.I)
_LINK_MARKUP = re.compile(r"\[\[(?:[^\[\]|]*+\|)?")
_BOLD_TAG = re.compile(r"</?(?:b|strong)>", re.I)
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")


def tidy(text: str) -> str:
    """One spelling for line ends and spaces, and no invisible marks."""
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    for odd, usual in _SAME_AS.items():
        if odd in text:
            text = text.replace(odd, usual)
    return _SPACE_ENTITY.sub(lambda entity: " " if entity[1] else "", text)


def without_hidden(text: str) -> str:
    """Drop HTML comments, and leave a gap for escaped text and quotation tags."""
    return _HIDDEN.sub(lambda m: _gap(m[0]) if m[1] else "\n" * m[0].count("\n"), text)


def without_quotes(text: str) -> str:
    def unquote(quote: re.Match[str]) -> str:
        if "\n" not in quote[0]:
            coloured = _COLOURED_VOTE.match(text, quote.start() - 3)
            return coloured[1] if coloured else GAP
        # An inline quotation that runs into the next comment was left open by mistake.
        return quote[0] if not quote[1] and _ANOTHER_COMMENT.search(quote[0]) else _gap(quote[0])

    return _QUOTE.sub(unquote, text)


def without_struck(text: str) -> str:
    """Put spaces for struck text, so that every position stays where it was."""
    text = _STRUCK_TEMPLATE.sub(_spaces, text)
    # The tags twice, for a strike inside a strike.
    for pattern in (_STRUCK_TAG, _STRUCK_TAG, _STRUCK_OPEN, _STRUCK_STYLE):
        if not _ANY_STRIKE.search(text):
            break
        text = pattern.sub(_spaces, text)
    return text


def visible(text: str) -> str:
    """Links as their labels and no HTML tags. Bold stays, as apostrophes."""
    if "[" in text:
        text = _LINK_MARKUP.sub("", text).replace("]]", "")
    return _TAG.sub("", _BOLD_TAG.sub("'''", text)) if "<" in text else text


def arguments(call: str) -> dict[str, str]:
    """The arguments of one template call, by name or number."""
    calls = mwparserfromhell.parse(call, skip_style_tags=True).filter_templates(recursive=False)
    return {p.name.strip(): p.value.strip() for p in calls[0].params} if calls else {}


def _gap(text: str) -> str:
    return GAP + f"\n{GAP}" * text.count("\n")


def _spaces(match: re.Match[str]) -> str:
    return "\n".join([" " * len(line) for line in match[0].split("\n")])
