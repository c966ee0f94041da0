"""Words that mean much the same at FAC. They let the classifier learn from one for all."""

_WORDS = {
    "FINE": """fine ok okay good great excellent sound satisfactory satisfied satisfies satisfy
        content happy acceptable appropriate appropriately suitable suitably proper properly
        correct correctly valid adequate adequately clean tidy solid impeccable spotless faultless
        flawless perfect unproblematic compliant order consistent consistently reliable
        reputable scholarly authoritative exemplary shipshape kosher lgtm alright sorted set
        validly""",
    "PASS": "pass passed passes passing cleared clear clears approve approved tick",
    "FAIL": "fail failed fails failing failure flunk flunks",
    "PROBLEM": """problem problems issue issues concern concerns complaint complaints quibble
        quibbles objection objections fault faults error errors query queries worry worries
        trouble flags amiss wrong discrepancy discrepancies nitpicks nits qualms reservations""",
    "SETTLED": """addressed resolved fixed dealt settled met answered handled attended rectified
        corrected actioned""",
    "IMAGES": """images imagery media files pictures pics photos photographs illustrations imgs
        captions maps""",
    "IMAGE": "image file picture photo photograph illustration caption map portrait logo",
    "LICENCE": """licence licences license licenses licensed licenced licensing licencing copyright
        copyrights pd cc tagged tags tagging rationale rationales domain commons non-free nfcc
        freely""",
    "SOURCES": """sources sourcing references referencing refs citations cites bibliography
        footnotes""",
    "SOURCE": "source reference ref citation cite footnote fn page book",
    "SPOT": """spot-check spot-checks spotcheck spotchecks spot-checked spotchecked spot-checking
        spotchecking spot verification verified verify verifies sample sampled integrity
        paraphrasing paraphrase plagiarism copyvio copied verbatim""",
    "BACKED": """supported backed backs borne bear bears match matches matched reflects contain
        contains found confirm confirms confirmed hold holds held""",
    "REVIEW": """review reviews check checks checked checking reviewed reviewing examined
        inspected look read reading read-through""",
    "REMARKS": "comments comment notes points thoughts remarks suggestions feedback batch",
    "NOT": """not no never nothing none cannot can't cant don't doesn't didn't isn't aren't won't
        wasn't weren't haven't hasn't couldn't wouldn't unable without nor neither zero nil""",
    "ALL": "all everything every both each throughout whole overall",
    "REST": "otherwise other others rest remaining remainder else apart aside",
    "FURTHER": "more further additional another next",
    "WILL": """will i'll shall gonna going intend plan planning aim hope hoping expect promise
        we'll i'd""",
    "LATER": """later soon shortly tomorrow tonight weekend week days anon presently asap evening
        morning monday tuesday wednesday thursday friday saturday sunday forthcoming incoming
        follow come coming""",
    "YET": "yet still until till before pending currently",
    "NOW": "now hereby",
    "IF": "if unless once when provided assuming whether subject",
    "MAYBE": "may might could would perhaps maybe probably likely possibly consider considering",
    "LEAN": """lean leaning leans inclined inclining tending minded tentative tentatively
        conditional provisional moral verge edging""",
    "SUPPORT": "support supporting endorse favour favor",
    "OPPOSE": "oppose opposing opposed opposition object",
    "PROMOTION": "promotion promote promoted promoting fa featured star",
    "WITHDRAW": """withdraw withdrawing withdrawal withdrawn withdrew pull pulling pulled retract
        retracting retire cancel abandon rescind""",
    "ARCHIVE": "archive archived archiving archival close closed closing closure time-out",
    "STRIKE": "strike striking struck stricken lift lifting drop dropping disregard",
    "NOMINATION": "nomination nom fac candidacy candidature candidate",
    "PLEASE": "please kindly request requesting ask asking like wish want",
    "SUGGEST": "suggest recommend advise urge best better wise encourage",
    "NEED": """need needs needed required requires wanted wants lacks lacking missing outstanding
        awaiting should must""",
    "SOMEONE": "someone somebody anyone anybody volunteer nobody",
    "STOP": "finished done complete completed concludes end stop stopping leave leaving bow out",
    "I": "i i'm i've me my mine we our myself",
    "YOU": "you your you've you're @user",
    "THIS": "this it",
    "COORDINATOR": "coordinator coordinators coord coords delegate delegates @coordinators",
    "EARLIER": "previous previously earlier last ago gan ga a-class pr",
    "THANKS": "thanks thank cheers appreciated grateful",
    "QUESTION": "?",
    "BUT": "but however though although except",
}
CONCEPTS = {word: concept for concept, words in _WORDS.items() for word in words.split()}
