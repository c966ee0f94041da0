import pytest

from fac_bot import parse
from tests.pages import fac, signed
from tests.shared import needs_shared, real


def sides(body):
    return {stance.user: stance.side for stance in parse(fac(body)).stances}


@pytest.mark.parametrize(
    "words",
    [
        "'''Support'''",
        "'''SUPPORT!'''",
        "<b>Support</b>",
        "<strong>support</strong>",
        "'''''Support'''''",
        "'''Support",
        "{{support}}",
        "{{color|green|'''Support'''}}",
        "'''{{green|Support}}'''",
        "No hesitation in '''supporting'''.",
        "{{strong|Support}}",
        "Support.",
        "Support per Cy.",
        "Support on prose & MOS.",
        "'''Supporting''' now.",
        "Happy to support.",
        "All fixed, so I am pleased to support this nomination.",
        "I support promotion.",
        "'''Happy to support'''",
        "I will therefore '''support''' the nomination.",
        "I have no further concerns and '''support'''.",
        "I see no reason not to '''support'''.",
        "Nothing to add, you have my '''support'''.",
        "That's a '''support''' from me.",
        "'''Changed from oppose to support'''.",
        "<s>'''Oppose'''</s> '''Support'''",
        "<s>'''Oppose'''<s> '''Support'''",
        "'''<strike>Oppose</strike> Support'''",
        "{{s|'''Oppose'''}} '''Support'''",
        "'''Support''' pending the image review.",
        "'''Support''', though I would '''oppose''' if the map stays.",
        "'''Support''' - is there a newer map?",
        "'''Support''' with a few comments:",
        "Striking my oppose and moving to '''support'''.",
        "'''Comments''' and '''support'''",
        "I can't fault it. '''Support'''.",
        "'''Weakish support''' solely for the maps.",
        "'''Support''' If ever an article deserved it, this does.",
        "Happy to support this very fine article.",
        "After a second read I am happy to '''support'''.",
    ],
)
def test_a_support(words):
    assert sides(f"*{words} @Bo") == {"Bo": "support"}


@pytest.mark.parametrize(
    "words",
    [
        "'''Oppose''' for now.",
        "'''Object'''",
        "Object. No references.",
        "Oppose until the lead is fixed.",
        "'''Regretful oppose'''",
        "I must oppose.",
        "I am still opposed.",
        "At the moment I'm at '''oppose''', though that may change.",
        "I cannot '''support''' this. '''Oppose'''.",
        "'''Oppose''' and suggest withdrawal.",
        "'''Oppose''' - I will strike my oppose once this is fixed.",
        "'''Oppose'''. I am not striking my oppose.",
        "'''Support''' on prose, but '''oppose''' on sourcing.",
    ],
)
def test_an_oppose(words):
    assert sides(f"*{words} @Bo") == {"Bo": "oppose"}


@pytest.mark.parametrize(
    "words",
    [
        "I can't '''support''' yet.",
        "I don't think I can support this.",
        "'''Not a support'''",
        "Neither '''support''' nor '''oppose'''.",
        "I will '''support''' once these are done.",
        "Once these are fixed, I'll be happy to '''support'''.",
        "Happy to support once these are done.",
        "I hope to '''support''' soon.",
        "Looking forward to supporting.",
        "I may have to '''oppose'''.",
        "A few points before I support.",
        "'''Leaning to support'''",
        "'''Lean oppose'''",
        "'''Inclined to support'''",
        "'''Conditional support'''",
        "Support for the party fell: say why.",
        "The sources do not support this.",
        "Does ref 4 '''support''' the date?",
        "Ref 4 must '''support''' the date.",
        "Object size is missing.",
        "Neutral wording would be better.",
        "Is this '''neutral'''?",
        "The tone is not '''neutral'''.",
        "I agree with Cy's '''oppose'''.",
        "Thanks for your '''support'''.",
        "It has three supports and one '''oppose'''.",
        "I opposed last time.",
        "I'll '''support''' tomorrow.",
        "I'm nearly ready to '''support'''.",
        "I am minded to '''support'''.",
        "I saw it at its last FAC, where I opposed.",
        "Last year I '''opposed''', as it was thin.",
        "I support this change.",
        "I '''support''' moving the article to a new title.",
        "I would '''support''', but I am too involved.",
        "'''Cannot support''' as it is.",
        "'''Moral support''' only.",
        "The lead says \"I '''oppose''' the war\".",
        "''Support for him grew'' is vague.",
        "{{green|They '''support''' it.}} Who?",
        "{{xt|'''Support''' {{lang|fr|a {{b|c}}}}}}",
        "{{Talk quote inline|1='''Oppose'''}}",
        "<blockquote>'''Oppose'''</blockquote>",
        "<!-- '''Support''' -->",
        "<nowiki>'''Support'''</nowiki>",
        "<S>'''Support'''</S>",
        "{{strikethrough|'''Support'''}}",
        "<span style=\"text-decoration: line-through\">'''Oppose'''</span>",
        "<s>'''Oppose''' <s>badly</s> '''Oppose'''</s>",
        "'''Oppose withdrawn'''",
        "See [[Object (grammar)|the article]].",
    ],
)
def test_no_stance(words):
    assert sides(f"*{words} @Bo") == {}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("*'''Oppose'''. @Bo\n*:I withdraw my oppose. @Bo", {}),
        ("*'''Oppose'''. @Bo\n*:Fixed. @Ada", {"Bo": "oppose"}),
        ("*'''Oppose'''. @Bo\n*:Better; leaning support. @Bo", {"Bo": "oppose"}),
        ("*'''Support'''. @Bo\n*'''Oppose''' after all. @Bo", {"Bo": "oppose"}),
        ("*'''Oppose''' on sourcing. @Bo\n*'''Support'''. @Bo", {"Bo": "support"}),
        ("*<s>'''Oppose'''.\n*More.</s> @Bo", {}),
        ("*<s>'''Oppose'''. @Bo\n*'''Support'''. @Cy <s>a</s>", {"Cy": "support"}),
        ("*{{tq|oops @Bo\n*'''Support'''. @Cy\n*Like {{this}}}}. @Di", {"Cy": "support"}),
        ("*<!-- oops @Bo\n*'''Support'''. @Cy <!-- note -->", {"Cy": "support"}),
        ("*'''Support'''. @Bo Thanks! @Ada", {"Bo": "support"}),
        ("*'''Support'''.\n*'''Comment''': fine. @Cy", {}),
        ("*'''Support'''. {{unsigned|Bo}}\n*Fine. @Cy", {"Bo": "support"}),
        ("*'''Oppose''':\n**Thin.\n***Fixed. @Ada\n**Short. @Bo\n*Nice. @Cy", {"Bo": "oppose"}),
        ("*'''Oppose''', thin.\n*:And short. @Bo\n*Nice. @Cy", {"Bo": "oppose"}),
        ("====Bo====\n'''Oppose''':\n*Thin.\n*:Fixed. @Ada\n*Short. @Bo", {"Bo": "oppose"}),
        ("====Bo====\n*Thin.\n*:Done, I '''support''' that.\n*Short. @Bo", {}),
        ("====Support by Bo====\n*Thin.\n*:Agreed. @Cy\n*Short. @Bo", {"Bo": "support"}),
        ("====Bo (support)====\nFine. @Bo\n:Hm. @Cy", {"Bo": "support"}),
        ("===Support from Bo===\nFine. @Bo", {"Bo": "support"}),
        ("*'''Neutral''', leaning '''support'''. @Bo", {"Bo": "neutral"}),
        ("====<s>Support</s> Comments====\n'''Support'''. @Bo", {}),
        ("====Owl support====\nFine. @Bo", {"Bo": "support"}),
        ("====Oppose from Bo====\nThin. @Bo\n:Now '''support'''. @Bo", {"Bo": "support"}),
        ("====Support from Bo====\n'''Oppose'''. @Bo\n:All good now. @Bo", {"Bo": "support"}),
        ("====Bo====\nNotes. @Bo\n=====Lead=====\n*Fine, '''support'''.", {"Bo": "support"}),
        ("====Bo====\nFine. @Bo\n*'''Support'''. @Cy", {"Cy": "support"}),
    ],
)
def test_the_stance_that_stands(body, expected):
    assert sides(body) == expected


@pytest.mark.parametrize(
    ("body", "scope", "strength"),
    [
        ("*'''Weak support''' @Bo", "content", "weak"),
        ("*'''Strongly support''' @Bo", "content", "strong"),
        ("*'''Support''' on images. @Bo", "image", "plain"),
        ("*'''Support on sourcing''' @Bo", "source", "plain"),
        ("*'''Support''' (images only) @Bo", "image", "plain"),
        ("*'''Support''' on prose and sources. @Bo", "content", "plain"),
        ("*'''Support''', the images are lovely. @Bo", "content", "plain"),
        ("*'''Support''' as the sources and images are good. @Bo", "content", "plain"),
        ("====Image review====\nFine. '''Support'''. @Bo", "image", "plain"),
        ("====Support from Bo (images)====\nFine. @Bo", "image", "plain"),
        ("'''Source review'''\n*Fine. @Bo\n*'''Support'''. @Bo", "source", "plain"),
        ("====Bo====\n*Hm.\n;Image review\n*Fine. @Bo\n*'''Support'''. @Bo", "content", "plain"),
        ("====Source review====\n'''Support''' on prose too. @Bo", "content", "plain"),
        ("====Image review====\nFine. @Cy\n*'''Support'''. @Bo", "content", "plain"),
        ("'''Image review'''\n*Fine. @Cy\n*Support. Good. @Bo", "content", "plain"),
        ("====Bo====\n=====Sources=====\n*Fine. '''Support''' @Bo", "content", "plain"),
        ("====Bo====\n'''Support'''. @Bo\n====Images====\n'''Support''' @Bo", "content", "plain"),
    ],
)
def test_scope_and_strength(body, scope, strength):
    (stance,) = parse(fac(body)).stances
    assert (stance.scope, stance.strength) == (scope, strength)


def test_a_leaning_is_kept_apart_with_its_line():
    discussion = parse(fac("<!-- two\nlines -->\n*'''Leaning oppose'''. @Bo"))
    (leaning,) = discussion.leanings
    assert (leaning.side, leaning.evidence.line, discussion.stances) == ("oppose", 7, ())
    assert leaning.evidence.text.startswith("*'''Leaning oppose'''")


@pytest.mark.parametrize(
    ("rest", "answered"),
    [
        ("", False),
        ("*:Fixed. @Ada", True),
        ("*:Fixed.", True),
        ("*:Fixed. @Ada\n*::Not yet. @Bo", False),
        ("*:I agree. @Cy", False),
        ("*'''Support'''. @Cy\n*:Thanks. @Ada", False),
    ],
)
def test_whether_the_nominator_has_answered(rest, answered):
    (oppose,) = parse(fac(f"*'''Oppose'''. @Bo\n{rest}")).opposes
    assert oppose.answered is answered


@pytest.mark.parametrize(
    ("body", "image", "source", "spot"),
    [
        ("====Media review====\nAll free. @Bo", "passed", "absent", "absent"),
        ("====Review of images====\n{{pass}} @Bo", "passed", "absent", "absent"),
        ("====Source review====\nSaving a spot. @Bo", "absent", "absent", "absent"),
        ("====Images====\nAll free. @Bo", "passed", "absent", "absent"),
        (";Image review\n*All free. @Bo", "passed", "absent", "absent"),
        ("*'''Image review''' - pass. @Bo", "passed", "absent", "absent"),
        ("'''Image review''': all free. @Bo", "passed", "absent", "absent"),
        ("Source review - spotchecks not done\n*Ref 4? @Bo", "absent", "given", "absent"),
        ("====Image and source review====\nFine. '''Passed'''. @Bo", "passed", "passed", "absent"),
        ("====Source review====\nThis passes the source review. @Bo", "absent", "passed", "absent"),
        ("====Source review====\nRef 4 fails verification. @Bo", "absent", "given", "absent"),
        ("====Source review====\nI will pass this once fixed. @Bo", "absent", "given", "absent"),
        ("====Source review====\nNot a '''pass''' yet. @Bo", "absent", "given", "absent"),
        ("====Source review====\nHm. @Bo\n:Is it a '''pass'''. @Ada", "absent", "given", "absent"),
        ("====Source review====\n'''Fail'''. @Bo\n:'''Pass'''. @Bo", "absent", "passed", "absent"),
        ("====Source review====\n<s>'''Fail'''</s> Hm. @Bo", "absent", "given", "absent"),
        ("====Source review====\n'''Oppose'''. @Bo", "absent", "failed", "absent"),
        ("====Source review====\nI spot-checked five. @Bo", "absent", "given", "given"),
        ("====Spot-checks====\nAll hold. Pass. @Bo", "absent", "absent", "passed"),
        ("====Source review====\nTo follow. @Bo", "absent", "absent", "absent"),
        ("====Source review====\nI'll do this tomorrow. @Bo", "absent", "absent", "absent"),
        ("====Source review====\nWill do. @Bo\n:Thanks. @Ada", "absent", "absent", "absent"),
        ("====Source review====\nWill do. @Bo\n*Ref 4 is dead. @Bo", "absent", "given", "absent"),
        ("====Source review====\nAnyone? @Ada", "absent", "absent", "absent"),
        ("====Source review====\n====Bo====\nFine. @Bo", "absent", "absent", "absent"),
        ("*'''Source review''' to follow. @Bo", "absent", "absent", "absent"),
        ("*'''Source review''' still needed. @Bo", "absent", "absent", "absent"),
        ("*This needs an image review. @Bo", "absent", "absent", "absent"),
        ("====Bo====\n=====Images=====\n*Pretty. @Bo", "absent", "absent", "absent"),
    ],
)
def test_reviews(body, image, source, spot):
    reviews = parse(fac(body)).reviews
    assert [review.result for review in reviews.values()] == [image, source, spot]


@pytest.mark.parametrize(
    ("body", "waits"),
    [
        ("====Bo====\nPlaceholder. @Bo", [("Bo", "promised")]),
        ("*I'll take a look this weekend. @Bo", [("Bo", "promised")]),
        ("====Bo====\n*A.\n*B.\n*More to follow.\n@Bo", [("Bo", "unfinished")]),
        ("====Bo====\n*A comma. @Bo\n*:Added. @Ada", [("Bo", "unfinished")]),
        ("====Bo====\nPlaceholder. @Bo\n*'''Support'''. @Bo", []),
        ("====Bo====\n*A comma. @Bo\n*No further comments. @Bo", []),
        ("====Drive-by====\n*A comma. @Bo", []),
        ("====Image review====\n*A tag is missing. @Bo", []),
        ("====Coordinator note====\nAny news? @Co", [("Co", "coordinator's question")]),
        ("====Coordinator note====\nAny news? @Co\n:Soon. @Ada", []),
        ("*{{u|Bo}}, anything to add? @Co\n====Late====\n'''Support''' @Bo", []),
    ],
)
def test_who_is_being_waited_for(body, waits):
    assert [(wait.user, wait.reason) for wait in parse(fac(body)).waits] == waits


@pytest.mark.parametrize(
    ("body", "withdrawn"),
    [
        ("I would like to withdraw this nomination. @Ada", True),
        ("*'''Withdraw''' - no time. @Ada", True),
        ("{{ping|FAC coordinators}} please archive this nomination. @Ada", True),
        ("Could this be withdrawn? @Ada", True),
        ("I don't want to withdraw. @Ada", False),
        ("If it stalls I will withdraw this nomination. @Ada", False),
        ("*The army had to withdraw.\n*:Changed to withdrawal. @Ada", False),
        ("Please archive the links. @Ada", False),
        ("*Please withdraw this nomination. @Bo", False),
        ("<s>I withdraw.</s> @Ada", False),
    ],
)
def test_a_withdrawal_request(body, withdrawn):
    assert bool(parse(fac(body)).withdrawal) is withdrawn


def test_nominators_may_be_named_by_templates():
    page = signed("===[[Oak]]===\n:''Nominators: {{u|bo}}, [[User:Cy]] and @Ada''\nA tree. @Ada")
    assert parse(page).nominators == ("Bo", "Cy", "Ada")


def test_bullets_belong_to_the_reviewer_and_answers_to_the_nominator():
    comments = parse(fac("====Bo====\n*One\n*:Done\n*Two\n*:Done @Ada\n*Three @Bo")).comments
    assert [(c.author, c.depth, c.text[:16]) for c in comments[1:]] == [
        ("Ada", 2, "*:Done\n*:Done [["),
        ("Bo", 1, "*One\n*Two\n*Three"),
    ]


@needs_shared
def test_the_real_nominations_that_meet_the_minimums_still_wait():
    def waited_for(name):
        return {(wait.user, wait.reason) for wait in parse(real(f"fac/{name}.wiki")).waits}

    assert waited_for("Horizon_Zero_Dawn.1344093782") == {("Pseud 14", "promised")}
    assert ("Ian Rose", "question") in waited_for("Crusading_movement.1343969032")
    assert ("AirshipJungleman29", "unfinished") in waited_for("Crusading_movement.1344125955")
