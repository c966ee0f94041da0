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
_SPACE_ENTITY = re.compile(r"&(?:(thinsp|#160|#x[Aa]0|#32|#x2009)|lrm|rlm);")


def template(names: str, nesting: int = 3) -> str:
    """A pattern for a whole call of one of these templates, within one section."""
    plain = r"[^{}\n]++|\n(?!=)|\{(?!\{)|\}(?!\})"
    body = f"(?:{plain})*+"
    for _ in range(nesting):
        body = rf"(?:{plain}|\{{\{{{body}\}}\}})*+"
    return rf"{_opening(names)}(?:\|{body})?\}}\}}"


def _opening(names: str) -> str:
    return rf"\{{\{{\s*+(?:template:)?(?:{names})\s*+(?=[|}}])"


def _element(names: str) -> str:
    """A pattern for a whole element of one of these names, from just after its first bracket."""
    return rf"(?P<tag>{names})(?:\s[^<>]*+)?(?<!/)>(?:[^<]++|<(?!/?(?P=tag)\b))*+</(?P=tag)\s*>"


_HIDING_TAGS = "nowiki|pre|syntaxhighlight|source|blockquote|q|includeonly"
_HIDDEN = re.compile(
    rf"<(?:!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->|{_element(_HIDING_TAGS)}"
    r"|/?(?:noinclude|onlyinclude) ?/?>)",
    re.I,
)
_FOOTNOTE = re.compile(f"<{_element('ref')}", re.I)
_MAY_FOLD = re.compile(r"<(?:!--(?:[^<\n-]++|<(?!!--)|-(?!->))*+\n|includeonly)")
_FOLD = re.compile(r"\r[^\n]*+")
# "{{{who|Bo}}}", which a signature's template leaves behind, and which the wiki shows as "Bo".
_PARAMETER = re.compile(r"\{\{\{[^{}|\n]*+\|([^{}\n]*+)\}\}\}")
_BLOCK_QUOTES = (
    r"tq[b2]|talk[ _]?quote(?:[ _]?block)?|(?:block|c|pull[ _]?)?quote|quotation|quote[ _]box|bq"
    r"|efn(?:-\w\w)?|refn|note[ _]?tag|\#tag:ref"
)
_COLOURS = r"!?[mb]?xt[dgn]?|gi|dark[ _]?green|green|red|blue|teal|purple|maroon|gr[ae]y|highlight"
_INLINE_QUOTES = r"tq[qi]?i?|talk[ _]?quote[ _]?inline|text[ _]?diff"
_QUOTE = re.compile(
    template(rf"(?P<block>{_BLOCK_QUOTES})|(?P<colour>{_COLOURS})|{_INLINE_QUOTES}"), re.I
)
# Most quotations are like this, and need no closer look.
_USUAL_QUOTE = re.compile(r"\{\{(?<!'\{\{)(?:green|tq|xt)\|[^{}\n:]*+\}\}")
# Bold on the outside makes it the writer's own word, in a colour.
_COLOURED_VOTE = re.compile(r"'''\{\{(?:green|red)\|(\w{6,7})\}\}'''", re.I)
_NAMES_A_SIGNER = re.compile(r"\[\[[\w:]{0,20}(?:user|special)[ _:]|\(UTC\)", re.I)
# Links, tags and punctuation, and then perhaps a time: all or part of a signature.
_NO_WORDS = r"(?:\[\[[^\[\]]*+\]\]|<[^<>\n]*+>|&\w++;|[^\w\n])*+"
_UP_TO_A_TIME = re.compile(rf"{_NO_WORDS}\d\d:\d\d")
_CLOSING_MARKUP = re.compile(r"(?:</\w++>|[ ')])*+$", re.M)
_SIGNATURE_LENGTH = 600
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
    r"<span [^<>\n]{0,200}?line-through[^<>\n]*+>(?:[^<\n]++|<(?!/?span))*+(?:</span>)?", re.I
)
_STRIKE_TEMPLATES = r"s|del|strike(?:[ _]?(?:out|through))?|struck"
_STRUCK_TEMPLATE = re.compile(template(_STRIKE_TEMPLATES), re.I)
# The starts of what may span lines: the first over headings too, and the others within a section.
_OPENS_HIDDEN = re.compile(rf"<(?:!--|(?:{_HIDING_TAGS}|ref)(?=[\s>])(?![^<>]*+(?<=/)>))", re.I)
_QUOTE_TEMPLATES = f"{_BLOCK_QUOTES}|{_COLOURS}|{_INLINE_QUOTES}"
_OPENS_QUOTE = re.compile(_opening(_QUOTE_TEMPLATES), re.I)
_OPENS_TEMPLATE = re.compile(_opening(f"{_QUOTE_TEMPLATES}|{_STRIKE_TEMPLATES}"), re.I)
_OPENS_STRIKE = re.compile(rf"<{_STRIKE}[\s>]", re.I)
# The look-ahead passes quickly over the tags of signatures.
_SILENCING_TAG = re.compile(
    rf"""<(?!/[^no]|sp|su|fo|b[ >])
    (?: !-- | /?(?:no|only)include | (?:{_HIDING_TAGS}|ref|{_STRIKE})[\s>] )""",
    re.I | re.X,
)
_UNUSUAL_TEMPLATE = re.compile(r"\{\{(?!(?:[Pp]ing|[Uu]|[Rr]e|lang|[Dd]one|tlx?|ec)[|}])")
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
    if "&" not in text:
        return text
    return _SPACE_ENTITY.sub(lambda entity: " " if entity[1] else "", text.replace("&nbsp;", " "))


def folded(text: str) -> str:
    """Tidy text in which a line that a hidden comment breaks is one line, as the wiki shows it.

    Empty lines follow it in place of the breaks.
    """

    def mark(hidden: re.Match[str]) -> str:
        starts_line = text[hidden.start() - 1 : hidden.start()] in ("", "\n")
        return hidden[0] if starts_line or _leaves_a_gap(hidden) else hidden[0].replace("\n", "\r")

    if not _MAY_FOLD.search(text):
        return text
    marked = _HIDDEN.sub(mark, text)
    return _FOLD.sub(lambda m: m[0].replace("\r", " ") + "\n" * m[0].count("\r"), marked)


def without_hidden(text: str) -> str:
    """Drop what the page itself does not show, and leave a gap for escaped and quoted text."""
    return _HIDDEN.sub(lambda m: _gap(m) if _leaves_a_gap(m) else "\n" * m[0].count("\n"), text)


def without_quotes(text: str) -> str:
    """Leave a gap for each template that holds a quotation or a footnote."""
    return _QUOTE.sub(_unquoted, text)


def without_usual_quotes(text: str) -> str:
    """A quick start on `without_quotes`, which is often all that there is to do."""
    return _USUAL_QUOTE.sub(GAP, text) if "{" in text else text


def without_footnotes(text: str) -> str:
    return _FOOTNOTE.sub(_gap, text)


def with_defaults(text: str) -> str:
    """Put each template parameter's default in its place."""
    text, found = _PARAMETER.subn(r"\1", text)
    # Again, for a default that is itself a parameter.
    return _PARAMETER.sub(r"\1", text) if found else text


def without_struck(text: str) -> str:
    """Put spaces for struck text, so that every position stays where it was."""
    return struck_and_open(text)[0]


def struck_and_open(said: str) -> tuple[str, bool]:
    """The text as `without_struck` gives it, and whether it leaves open any markup that would
    hide, quote or strike what follows. Its hidden and quoted parts must be gone already."""
    text, is_open = said, False
    section = said.rfind("\n=") + 1
    if "{" in said and _OPENS_TEMPLATE.search(said):
        text = _STRUCK_TEMPLATE.sub(_spaces, text)
        is_open = bool(_OPENS_QUOTE.search(said, section) or _OPENS_TEMPLATE.search(text, section))
    if has_silencing_tags(said):
        text = _STRUCK_TAG.sub(_spaces, text)
        if has_silencing_tags(text):
            # Again, for a strike inside a strike.
            text = _STRUCK_TAG.sub(_spaces, text)
            is_open = is_open or _OPENS_STRIKE.search(text, section) is not None
            text = _STRUCK_STYLE.sub(_spaces, _STRUCK_OPEN.sub(_spaces, text))
        is_open = is_open or _OPENS_HIDDEN.search(said) is not None
    return text, is_open


def has_silencing_tags(text: str) -> bool:
    """Whether a tag in it may hide, quote or strike. Most text has none, which saves work."""
    return "<" in text and bool(_SILENCING_TAG.search(text) or "line-through" in text)


def has_unusual_templates(text: str) -> bool:
    """Whether it calls any but the commonest templates, which change no reading."""
    return "{" in text and _UNUSUAL_TEMPLATE.search(text) is not None


def visible(text: str) -> str:
    """Links as their labels and no HTML tags. Bold stays, as apostrophes."""
    if "[" in text:
        text = _LINK_MARKUP.sub("", text).replace("]]", "")
    return _TAG.sub("", _BOLD_TAG.sub("'''", text)) if "<" in text else text


def arguments(call: str) -> dict[str, str]:
    """The arguments of one template call, by name or number."""
    calls = mwparserfromhell.parse(call, skip_style_tags=True).filter_templates(recursive=False)
    return {p.name.strip(): p.value.strip() for p in calls[0].params} if calls else {}


def _leaves_a_gap(hidden: re.Match[str]) -> bool:
    return bool(hidden["tag"]) and hidden["tag"].lower() != "includeonly"


def _unquoted(quote: re.Match[str]) -> str:
    call = quote[0]
    if quote["block"]:
        return _gap(quote)
    if "\n" in call:
        # An inline quotation that runs into the next comment was left open by mistake.
        return call if _ANOTHER_COMMENT.search(call) else _gap(quote)
    if ":" in call and _NAMES_A_SIGNER.search(call):
        content = call[call.find("|") + 1 : -2].removeprefix("1=")
        if _colours_a_signature(quote, content):
            return content
    coloured = _COLOURED_VOTE.match(quote.string, quote.start() - 3)
    return coloured[1] if coloured else GAP


def _colours_a_signature(quote: re.Match[str], content: str) -> bool:
    """Whether a template that often marks a quotation holds its writer's own signature."""
    text, (start, end) = quote.string, quote.span()
    if "(UTC)" not in content:
        is_name = re.fullmatch(_NO_WORDS, content) is not None
        is_dated = _UP_TO_A_TIME.match(text, end, end + _SIGNATURE_LENGTH) is not None
        return (is_name or is_dated) if quote["colour"] else (is_name and is_dated)
    is_own = _UP_TO_A_TIME.match(content) or text.endswith(("\n#", "\n# "), 0, start)
    return bool(quote["colour"] and is_own and _CLOSING_MARKUP.match(text, end))


def _gap(match: re.Match[str]) -> str:
    return GAP + f"\n{GAP}" * match[0].count("\n")


def _spaces(match: re.Match[str]) -> str:
    return "\n".join([" " * len(line) for line in match[0].split("\n")])
