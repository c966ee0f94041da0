"""Tells from a nomination that its candidate has the tools already, and asks to keep them.

Such a request has a lower pass mark, so a forecast learned from first requests would be wrong.
Recall is also talked of in first requests, so a sentence counts only if it speaks of this request
or this candidate, and as a fact.
"""

import re
from collections.abc import Iterable
from itertools import chain

from fac_bot.discussion import markup
from fac_bot.discussion.lines import Line
from fac_bot.discussion.memory import remembered
from fac_bot.discussion.model import Evidence
from fac_bot.processes.rfa.votes import label_of
from fac_bot.util.titles import folded

_LONGEST_LINE, _LONGEST_SENTENCE = 20_000, 600
# Most lines have none of these, and are read no further.
_HINT = re.compile(
    r"re-?(?:call|request|confirm|elect|affirm|tain|main)|re?-?rf[ab]|confi|petition|keep|still|continu",
    re.I,
)
# "[[Wikipedia:Administrator recall/Ash|the petition]]"
_PETITION_LINK = re.compile(
    r"\[\[\s*(?:Wikipedia|WP):(?:Administrator[ _])?recall/([^\[\]|#]++)[^\[\]]*+\]\]", re.I
)
# "{{u|Ash}}"
_USER_TEMPLATE = re.compile(
    r"\{\{\s*(?:u|noping|(?:user|admin)\w*)\s*\|([^{}|]++)[^{}]*+\}\}", re.I
)
# "Ash 2", "Ash (second petition)"
_ATTEMPT = re.compile(r" (?:\d\d?|\(.*\))$")
# "Ash - ", with which a nomination begins.
_PRESENTED = re.compile(r"^candidate ?[-\u2013\u2014:] ")
_SENTENCE_END = re.compile(r"[.!?;]+(?:\s+|$)|,? but ")

# In what follows, the candidate's name reads "candidate", and a link to a petition "own-petition"
# or "other-petition".
_ADJECTIVES = r"""(?:(?: voluntary | own | required | mandatory | formal | binding | promised
    | admin\w* | second | recent | successful | certified | resulting | post-recall )\ )*"""
_KIND = rf"""{_ADJECTIVES} (?: re-?confirmation | re-?request(?:\ for\ (?:admin|bureaucrat)ship)?
    | r(?:e-?)?rf[ab] | (?:recall|confirmation)\ (?:rf[ab]|request\ for\ adminship)
    | voluntary\ recall | re-?election(?=\ as\ (?:an\ )?admin) )\b"""
_WHO = r"""(?: i | i'm | i've | candidate | ^(?:s?he|they) )
    (?:\ (?:am|is|are|was|were|have|has|been|being|now|here|just|thus|therefore|\w+ly))*"""
_WHOSE = r"(?:my|candidate's|his|her|their)"
_TOOLS = r"(?:(?:admin\w*|sysop)\ )?(?:tools|toolset|mop|bit|adminship|rights|permissions)\b"
_PETITION = r"(?:recall\ petition|petition\ (?:for|to)\ (?:\w+\ )?recall|recall|petition)"

# "Reconfirmation", "Voluntary recall RfA", "Ash (re-request)"
_LABEL = re.compile(
    rf"""(?:candidate\W+(?:\d\W+)?|(?:self-?)?nomination\W+(?:for\ )?|request\ for\ )?
    {_KIND} (?:\ (?:rf[ab]|statement|nomination|request))? \W*""",
    re.X,
)
# "Reconfirmation RfA:", "Voluntary re-request, as promised"
_STARTS_SO = re.compile(
    rf"""\W* (?:candidate\W+)? (?:an?\ )? {_KIND} (?:\ (?:rf[ab]|request))?
    \s* (?:$|[:,(]|following|after|per|under)""",
    re.X,
)
# Words that name this request or its candidate: "this is a re-request", "Ash has been recalled".
_OF_THIS_ONE = re.compile(
    rf"""\b(?:
      (?:this|here|it|what\ follows) (?:\ (?:rf[ab]|request|nomination|one|page))? ,?
      (?:\ (?:is|\w+ly|therefore|then|serves|as|constitutes|to\ be|in\ effect)\b,?|'s)*
      \ (?:(?:an?|the|my|candidate's)\ )? (?:request\ for\ )? {_KIND}
    | (?<!\bat\ )(?<!^in\ )(?<!during\ )(?<!since\ )my\ {_KIND} | candidate's\ {_KIND}
    | {_WHO}\ (?:was|were|been)\ (?:\w+ly\ )?recalled\b
    | ^(?:having\ been|after\ being)\ recalled\b
    | (?:my|candidate's)\ {_ADJECTIVES} recall\b
      (?!\ (?:of|is|criteri|pledge|proce|page|terms|cond|stand|promise|commit))
    | {_PETITION}\ (?:\w+\ ){{0,3}}?(?:against|about|concerning|regarding)\ (?:me|candidate)\b
    | petition\w*\ (?:to\ recall\ (?:me|candidate)|for\ {_WHOSE}\ recall)\b
    | {_WHO}\ the\ subject\ of\ (?:an?|the)\ (?:\w+\ )?{_PETITION}
    | own-petition(?:\ for)?
    | re-?(?:confirm|affirm)\ (?:me\b|candidate\b|{_WHOSE}\ (?:{_TOOLS}|(?:status|standing)\ as))
    | (?:vote|test)\ of\ confidence\ in\ (?:me\b|my\ {_TOOLS})
    )""",
    re.X,
)
# Words that count if it is the candidate who does this, and now: "standing for reconfirmation".
_AN_ACT = re.compile(
    rf"""\b(?:
      (?: seek\w* | ask(?:s|ing)?(?:\ \w+){{0,2}}\ for | undergo\w*
        | (?:request|submit|open|start|present|bring|launch|run)(?:s|[nt]?ing)?
        | (?:fil|mak|initiat)(?:e|es|ing) | submit\w*\ to | \w+self\ (?:up\ )?(?:for|to)
        | (?:stand(?:s|ing)?|run(?:s|ning)?|here|back|up|forward|candidate)\ for )
      \ (?:(?:an?|the|their|his|her|your)\ )? {_KIND}
    | (?:re-?request(?:s|ing)|(?<=\bi\ )re-?request|(?<=here\ to\ )re-?request)
      \ (?:the\ |{_WHOSE}\ )?{_TOOLS}
    | (?:ask|seek|stand|hop|here|wish|(?:would\ |'d\ )like)\w*\ to
      \ (?: be\ re-?confirmed | (?:keep|retain)\ (?:the|{_WHOSE})\ {_TOOLS}
          | (?:remain|continue\ as)\ an\ admin )
    | (?:following|follows|after|because\ of|result\ of|response\ to|required\ by|prompted\ by)
      \ (?:an?|the)\ {_ADJECTIVES} recall\ petition
    | recall\b[\w\ ,]{{0,40}}?\ (?: {_WHO}\ (?:required|obliged|must) | requires\ (?:that\ i|me) )
      \ (?:\w+\ ){{0,2}}?(?:run|stand|pass|ask)
    | (?:ask|see|know|learn|decide|find\ out)\w*(?:\ \w+){{0,3}}?\ (?:whether|if)\ (?:\w+\ ){{1,6}}?
      (?: (?:keep|retain)\ (?:the|{_WHOSE})\ {_TOOLS} | (?:remain|continue\ as)\ an\ admin
        | still\ (?:ha\w+|holds?|enjoys?|trusts?)
          \ [\w'\ ]{{0,40}}?(?:as\ an\ admin|with\ the\ {_TOOLS}) )
    )""",
    re.X,
)
# Anywhere in a sentence, these make it a promise or someone else's affair: "if elected".
_ELSEWHERE = re.compile(
    r"""other-petition | \b(?:
      (?:if|should|once)\ (?:i\ am\ |i'm\ )?(?:elected|promoted|successful|ever)
    | (?:if|when)\ (?:\w+\ ){1,5}(?:asks?|requests?|wants?)\b | (?:every|in)\ \w+\ years
    | on\ (?:commons|meta|wiki(?!pedia)\w+) | the\ \w+\ wikipedia(?<!english\ wikipedia) )""",
    re.X,
)
# Earlier in the sentence: "If I abuse the tools, …", "Should five editors ask, …"
_A_CONDITION = re.compile(r"\b(?:if|unless|whenever|in the event)\b|^\W*(?:should|were)\b")
# Earlier in the clause: "I will …", "I am not …"
_NOT_A_FACT = re.compile(
    r"""\b(?: should | will | shall | might | (?<!\d\ )(?<!in\ )may | could
      | would(?!\ (?:like|now)) | never | open\ to | willing
      | (?:happy|prepared)\ to(?=\ (?:be\ )?$) | pledges? | promises? | undertakes? | commits? )\b
    | \w'll\b | 'd\b(?!\ like) | (?:\bnot?|n't)(?:\ \w+){0,3}\ $""",
    re.X,
)
# Earlier in the clause: "Ash clerked …", "admins who …", "Bo is …"
_ANOTHERS_ACT = re.compile(
    r"""\b(?: closed | clerked | monitored | comment\w* | voted | supported | opposed | signed
      | drafted | wrote | helped | unlike
      | (?:admin\w*s|every\ admin|those|anyone|others)\ (?:who|to|$) )
    | \b(?!(?:i|candidate|s?he|they|and|who)\ )\w+\ (?:is|was|were|are|has\ been)\ (?:\w+ly\ )?$""",
    re.X,
)
# After the words: "the recall petition against Bo", "the reconfirmation process".
_OF_ANOTHER = re.compile(
    r"""\ (?:rf[ab]\ )? (?:of|against|for)
      \ (?!(?:me|my|mine|myself|candidate|the\ tools|adminship|bureaucratship|your)\b)
    | \ (?:reform|process|procedure|polic|proposal|rfc|discussion|criteri|pledge)""",
    re.X,
)
_NEW_CLAUSE = re.compile(
    r"[,:] | (?:so that i could|so|therefore|hence|because|(?:and|that) (?=i\b|this)|that $)"
)


def reconfirmation_in(nomination: Iterable[Line], candidate: str | None) -> Evidence | None:
    """The first line of the nomination that says so."""
    name = folded(candidate)
    for line in nomination:
        label = label_of(line)
        if label and _LABEL.fullmatch(_plain(label, name)):
            return line.evidence
        if _says_so(line.unstruck[:_LONGEST_LINE], name):
            return line.evidence
    return None


@remembered
def _says_so(text: str, candidate: str) -> bool:
    if not _HINT.search(text):
        return False
    sentences = _SENTENCE_END.split(_plain(text, candidate))
    return any(_is_stated(sentence[:_LONGEST_SENTENCE]) for sentence in sentences)


def _is_stated(sentence: str) -> bool:
    if _ELSEWHERE.search(sentence):
        return False
    acts = (act for act in _AN_ACT.finditer(sentence) if not _ANOTHERS_ACT.search(_lead_in(act)))
    mentions = chain(_OF_THIS_ONE.finditer(sentence), acts)
    return bool(_STARTS_SO.match(sentence)) or any(map(_is_a_fact, mentions))


def _is_a_fact(mention: re.Match[str]) -> bool:
    return not (
        _A_CONDITION.search(mention.string, 0, mention.start())
        or _NOT_A_FACT.search(_lead_in(mention))
        or _OF_ANOTHER.match(mention.string, mention.end())
    )


def _lead_in(mention: re.Match[str]) -> str:
    """The words before it in its own clause."""
    return _NEW_CLAUSE.split(mention.string[: mention.start()])[-1]


def _plain(text: str, candidate: str) -> str:
    """What a reader sees, in lower case, with one word for the candidate."""

    def petition(link: re.Match[str]) -> str:
        subject = folded(link[1]).strip()
        is_own = candidate in (subject, _ATTEMPT.sub("", subject))
        return "own-petition" if is_own else "other-petition"

    text = markup.visible(_USER_TEMPLATE.sub(r"\1", _PETITION_LINK.sub(petition, text)))
    text = folded(text).replace("\u2019", "'").replace("&nbsp;", " ").replace("wp:", "")
    text = " ".join(text.replace("'''", "").replace("''", "").replace('"', "").split())
    if candidate:
        text = re.sub(rf"(?<![\w-]){re.escape(candidate)}(?![\w-])", "candidate", text)
    return _PRESENTED.sub("", text.replace("the candidate", "candidate"))
