"""Cuts a line of wikitext into plain sentences: in lower case, with no markup but bold."""

import re

from fac_bot.discussion import markup

BOLD = "'''"
# These stand for a user who is linked or pinged, and for the name of a file.
USER, FILE = "@user", "file:name"

# "[[User:Bo|Bo]]" or "{{ping|Bo}}"
_USER = re.compile(
    r"""@?\[\[[ :]*user(?:[ _]talk)?:[^\[\]]*+\]\]
    | \{\{\s*(?:u|ping|re|yo|reply[ _]?to|user\d?|noping|np)\s*\|[^{}]*+\}\}""",
    re.I | re.X,
)
_FILE = re.compile(
    r"\[\[:?(?:file|image):[^\[\]]*+\]\]|\b(?:file|image):\S[^:\[\]]{0,150}?\.\w{3,4}\b", re.I
)
_ADDRESS = re.compile(r"\[?https?://[^\s\]]*[^\s\].,?!]")
# "{{support}}" or "{{color|green|'''Oppose'''}}"
_VOTE_TEMPLATE = re.compile(
    r"\{\{\s*(?:(?:strong|bold|b|(?:font ?)?colou?r\|[#\w]+)\|)?'*"
    r"((?:weak |strong )?(?:support|oppose|neutral)|pass(?:ed)?|fail(?:ed)?)'*\s*\}\}"
)
_TICK = re.compile(
    r"\{\{\s*(?:aye|y|yeac?|tick|check ?mark|ok|yes check)\s*(?:\|[^{}]*)?\}\}|[✓✔✅]"
)
_COORDINATORS = re.compile(r"\{\{\s*@\s*fac\s*\}\}")
_QUOTED = re.compile(r"""(?<![\w=])"[^"]{0,400}+"|“[^“”]{0,400}+”""")
_ITALICS = re.compile(r"(?<!')''(?!')")
# An apostrophe after italics, as in ''Gazette'''s, opens nothing.
_POSSESSIVE = re.compile(r"(?<=\w)'''(?=s\b)")
# Only its capital shows that "If" begins a sentence after a bold word, and sets no condition.
_NEW_SENTENCE = re.compile(r"(?<=\w''') (?=If |When |Once )")
# A full stop, but not that of "p. 4" or "e.g. this".
_END = re.compile(
    r"[.!?](?<![ .'][a-z]\.)(?<!\b(?:pp|cf|vs|dr|mr|st)\.)(?<!\bno\.(?= \d))"
    r"(?:'''|\))?(?= )"
)
_EDGE = "*#:;=-–— \t"


def sentences_of(text: str) -> list[str]:
    """Quotations leave a gap. A sentence that is cut out of a bold passage is bold by itself."""
    words = _plain(text)
    sentences, start, is_bold = [], 0, False
    for end in (*map(re.Match.end, _END.finditer(words)), len(words)):
        sentence, start = words[start:end].strip(_EDGE), end
        if is_bold:
            sentence = BOLD + sentence
        if is_bold := sentence.count(BOLD) % 2 == 1:
            sentence += BOLD
        if sentence.strip("' .,()"):
            sentences.append(sentence)
    return sentences


def _plain(text: str) -> str:
    if BOLD in text and ("'''s" in text or "''' I" in text or "''' W" in text or "''' O" in text):
        text = _NEW_SENTENCE.sub(". ", _POSSESSIVE.sub("'", text))
    if "ser" in text or "{{" in text:
        text = _USER.sub(USER, text)
    if "ile:" in text or "mage:" in text:
        text = _FILE.sub(FILE, text)
    text = markup.visible(text).lower().replace("’", "'").replace("&mdash;", "—")
    if "http" in text:
        text = _ADDRESS.sub("link", text)
    if "{" in text:
        text = _VOTE_TEMPLATE.sub(r"'''\1'''", _COORDINATORS.sub("@coordinators", text))
    if "{" in text or not text.isascii():
        text = _TICK.sub(" ok ", text)
    if "''" in text:
        text = _ITALICS.sub("", text.replace("'''''", BOLD))
    return _QUOTED.sub(markup.GAP, text) if '"' in text or "“" in text else text
