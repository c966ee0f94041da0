"""The nominations are invented, and model-labelled."""

import pytest

from fac_bot import parse
from fac_bot.config.settings import Settings
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import summary_of_pages
from fac_bot.processes.rfa.process import RFA
from fac_bot.util.times import DAY
from tests.pages import START, election, signed

RECONFIRMATIONS = [
    (
        "A [[Wikipedia:Administrator recall/Ash|petition]] reached 25 signatures last "
        "week, so here I am."
    ),
    "Hello all. This is my [[WP:RRFA|re-request for adminship]].",
    "I have held the mop since 2009, and think it is time to stand for reconfirmation.",
    "Twenty-five editors signed a recall petition against me, and I have chosen not to resign.",
    "It is my pleasure to nominate Ash for reconfirmation as an administrator.",
    "Ash was recalled in March over two bad blocks. I believe they have learned.",
    "This RRfA follows the petition that closed on Tuesday.",
    "As promised in my first RfA, this is a voluntary recall RfA.",
    (
        "Per [[Wikipedia:Administrator recall]], I am required to run again, and I ask "
        "for your support."
    ),
    (
        "I'm an admin already. I'd like to know whether I still have the community's "
        "trust as an admin."
    ),
    "Six editors in good standing asked me to, so I am submitting myself to a reconfirmation RfA.",
    "Following a successful recall petition, I am asking to keep the tools.",
    "'''Note:''' This is a re-request for adminship. The threshold for passing is 60%.",
    "I am re-requesting adminship after last month's petition.",
    "The recall petition was certified on 3 May, which triggers this re-request.",
    "I resigned last week so that I could ask the community to reconfirm me.",
    "Welcome to my reconfirmation RfA!",
    "I am bringing this re-RfA because the petition about my blocks gained enough signatures.",
    "{{u|Ash}} has been an administrator for ten years and is seeking reconfirmation.",
    "I did not expect to be back here, but I have been recalled.",
    "Having been recalled, I must ask again for your confidence.",
    "I would like to retain my admin tools, and the recall process requires that I ask here.",
    "Although I could have resigned, this is a reconfirmation request.",
    "This request is a result of my recall.",
    (
        "Hi, I'm Ash. A petition to recall me closed with 25 signatures on 4 June, and "
        "this is the result."
    ),
    "I'm putting myself up for reconfirmation because of the concerns raised at ANI.",
    "We are proud to present Ash's re-request for adminship.",
    "This is an [[Wikipedia:Administrator recall|RRfA]], so the bar is lower than usual.",
    "Under the terms of my recall pledge, I am asking the community to reconfirm my adminship.",
    "After fifteen years as a sysop, I am voluntarily seeking reconfirmation.",
    "Last month I was recalled by the community. I have thought hard about it.",
    "See [[Wikipedia:Administrator_recall/Ash]] for the background to this request.",
    "A recall petition was opened against me in May and passed the threshold.",
    "I am an administrator, and I am here to ask whether I should keep the tools.",
    "Ash is standing for reconfirmation after a difficult year, and I gladly nominate them.",
    "Please treat this as a reconfirmation RfA: I will resign if it fails.",
    "I am opening this re-request within the thirty days that policy allows.",
    "My recall petition succeeded, and I respect that.",
    "You may know that I have been recalled.",
    "Re-request for adminship following recall.",
    "I've decided to run an RRfA rather than stand in the next election.",
    (
        "Because the [[Wikipedia:Administrator recall|recall petition]] got 25 "
        "signatures, Ash must pass RfA again to stay an admin."
    ),
    (
        "I said that I would stand for recall if asked. I have been asked, so this is my "
        "confirmation RfA."
    ),
    "This nomination is a voluntary re-request; nobody has petitioned.",
]
FIRST_REQUESTS = [
    "I will add myself to [[:Category:Wikipedia administrators open to recall]].",
    "Ash closed the RfC that created re-requests for adminship.",
    "Now that we have [[WP:RECALL]], there is little risk in handing out the mop.",
    "Ash asked a thoughtful question in the recent reconfirmation RfA of Bo.",
    "I am happy to stand for reconfirmation whenever the community wishes.",
    "If I am ever recalled, I will resign without a re-request.",
    "Their recall of policy is astonishing.",
    "I nominated Bo for reconfirmation last year; today I nominate Ash for a first run.",
    "Ash wants to keep the tools of the trade sharp, and maintains three scripts.",
    "Bo's re-request showed how short of admins we are.",
    "I am open to recall, and a reconfirmation RfA would follow any petition.",
    "This is my first RfA, and not a re-request.",
    "Ash has never been the subject of a recall petition, a block or a ban.",
    "I take part at AfD, in RRfAs and at the Teahouse.",
    "Since Bo was recalled, nobody has been working at CCI.",
    "I ran in the admin elections and fell short, so I am trying again here.",
    "I think that voluntary recall is a good thing, and mine will be simple.",
    "Ash opened the recall petition against Bo, politely and with diffs.",
    "In my own reconfirmation RfA, Ash was the fairest of my opposers.",
    "I recall Ash's first article well.",
    "Ash has written twelve good articles, and will be open to recall.",
    "If elected, I will be open to [[Wikipedia:Administrator recall|recall]].",
    "I first met Ash at Bo's reconfirmation RfA, where they were the voice of reason.",
    "Ash helped to draft [[Wikipedia:Administrator recall]] and the re-request procedure.",
    "As I recall, Ash has never lost their temper.",
    "Should five editors ask, I promise to stand for reconfirmation.",
    "Ash's calm comments at [[Wikipedia:Administrator recall/Bo]] impressed me.",
    "This is not a reconfirmation: I have never been an admin.",
    "My recall criteria are at [[User:Ash/Recall]].",
    "I signed the recall petition against Bo, and I stand by that.",
    "With three admins recalled this year, we need new ones like Ash.",
    "I have no fear of a re-request for adminship, should it come to that.",
    "Ash files requests at RFPP daily, and re-requests protection when it lapses.",
    "After the recall petition against Bo, the backlog at AIV has doubled.",
    "Bo is standing for reconfirmation this week, and suggested that I run too.",
    "I can reconfirm that I have never edited for pay.",
    "I'd run a reconfirmation RfA after two years.",
    "Ash worked closely with Bo until they were recalled.",
    "I wrote our article on the 2003 California recall election and its recall petition.",
    "Ash has my vote of confidence, and I hope that they have yours.",
    "I supported in Bo's RRfA, and opposed in Cy's.",
    "If I recall correctly, this is Ash's second request for adminship.",
    "I believe that every admin should undergo reconfirmation.",
    "Ash is an admin on Commons, where they passed a reconfirmation last year.",
]


def read(nomination, heading="Nomination", below=""):
    return parse(
        signed(
            "===[[Wikipedia:Requests for adminship/Ash 2|Ash]]===\n"
            f"===={heading}====\n{{{{User|Ash}}}} - {nomination} @Ada\n"
            f"====Questions for the candidate====\n{below}\n=====Support=====\n#Yes. {below} @Bo"
        ),
        "rfa",
    )


@pytest.mark.parametrize("nomination", RECONFIRMATIONS)
def test_a_reconfirmation_is_known_from_its_nomination(nomination):
    assert read(nomination).reconfirmation.line == 3


@pytest.mark.parametrize("nomination", FIRST_REQUESTS)
def test_a_first_request_may_speak_of_recall(nomination):
    assert read(nomination).reconfirmation is None


@pytest.mark.parametrize("heading", ["Re-request", "Reconfirmation statement", "RRfA"])
def test_a_heading_is_enough(heading):
    request = read("Here I am again.", heading)
    assert (request.reconfirmation.line, request.nominators) == (2, ("Ada",))


@pytest.mark.parametrize("hidden", ["<!-- {} -->", "<s>{}</s>", "{{{{tq|{}}}}}"])
def test_hidden_struck_and_quoted_words_say_nothing(hidden):
    assert not read("Ready. " + hidden.format("This is a re-request.")).reconfirmation


def test_a_question_or_a_vote_cannot_make_it_one():
    assert not read("Ready.", below="This is a reconfirmation.").reconfirmation


@pytest.mark.parametrize(("words", "used"), [("is ready", True), ("has been recalled", False)])
def test_training_leaves_out_its_steps(words, used):
    request = parse(election(30, 20, START + 7 * DAY, hours=5).replace("is ready", words), "rfa")
    forecaster, seen = RFA.forecaster, [(6.0, request), (12.0, request)]
    summary = summary_of_pages(START, seen, request, forecaster.measure)
    inputs = forecaster.inputs(summary, Ledger(), Settings())
    assert forecaster.is_forecast(summary, inputs, Settings()).tolist() == [used, used]
