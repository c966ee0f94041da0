"""The words with which reviewers say that more is coming. They take text in lower case."""

import re

_TASK = r"""(?:review|look|read|comment|do\ (?:this|it|one|an?|the)|take\ (?:this|it|a)|pick\ this
    |get\ (?:back|to|round|around)|come\ back|be\ back|return|continue|finish|start|begin|resume
    |provide|leave|post|add\ (?:some|more|comments)|have\ a|go\ through|revisit
    |give\ (?:this|it))"""
_PROMISE = re.compile(
    rf"""\b(?=[bcfgilmnprstw])(?: place-?\ ?holder | reserv(?:ed|ing) | claiming\ this
    | forthcoming | in\ progress
    | (?:comments?|more|review|notes?|rest|thoughts)\ (?:\w+\ )?
      (?:to\ (?:follow|come)|later|soon|tomorrow|shortly|anon|pending|incoming|coming)
    | (?:putting\ down|leaving|saving)\ a\ (?:marker|spot|place)
    | (?:put|putting)\ (?:me|myself|my\ name)\ down
    | back\ (?:for|with)\ more | to\ be\ continued | recus(?:e|ing)\ to\ review | first\ pass
    | (?:i\ will|i'll|i\ shall|i\ should|i\ (?:hope|plan|intend|aim)\ to|i\ can
        | (?<![a-z]\ )(?:will|should|going\ to))
      \ (?:(?:try|aim)\ (?:to|and)\ |\w+ly\ )?{_TASK} )\b
    | ^\W*(?:to\ (?:follow|come)|will\ do|doing|pending|on\ it|tbd|reading|coming\ (?:up|soon))
      (?:\ now|\ soon|\ shortly|\ later|\ tomorrow)?\s*(?:[.,;!…}}]|$)""",
    re.X,
)
_HANDS_OVER = re.compile(r"\bleave (?:it|this|that|the \w+) (?:up )?to\b")
_FINDING = re.compile(
    r"file:|\b(?:is|are|looks?|seems?|needs?|lacks?)\b(?! (?:to|a place|in prog))"
)
_SHORT = 220
_ENDING = 300


def promises_more(words: str) -> bool:
    """Whether a comment ends by saying that more is coming."""
    ending = words[-_ENDING:]
    return bool(_PROMISE.search(ending) and not _HANDS_OVER.search(ending))


def is_only_a_promise(words: str) -> bool:
    if len(words) > _SHORT:
        return False
    promise = _PROMISE.search(words) or _PROMISE.search(words.partition("review")[2])
    return promise is not None and not _FINDING.search(words, 0, promise.start())
