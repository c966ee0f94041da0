from fac_bot.discussion import listings, titles
from fac_bot.discussion.articles import read_article
from fac_bot.discussion.titles import FAC, RFA, RFB
from tests.shared import needs_shared, real


@needs_shared
def test_the_real_rfa_indexes():
    def listed(name):
        assert listings.looks_like_an_index(real(f"index/RfA-{name}.wiki"))
        return listings.transcluded(real(f"index/RfA-{name}.wiki"), RFA, "rfa")

    assert listed("none") == []
    assert listed("three") == [f"{RFA}/Femke", f"{RFA}/Shushugah", f"{RFA}/DatGuy"]
    assert listed("bureaucratship-only") == [f"{RFB}/Wugapodes", f"{RFB}/Lee Vilenski"]


def test_spellings_of_a_transclusion():
    index = """{{FAC-instructions}}
    {{Wikipedia:Featured_article_candidates/AC/DC/archive2}}
    {{ WP:featured article candidates/Oak <!-- old --> }}
    {{/Elm/archive1}} {{/Elm/archive1}}
    <!-- {{/Hidden/archive1}} --> <nowiki>{{/Escaped/archive1}}</nowiki>
    {{Wikipedia:Featured article review/Ash/archive1}}"""
    expected = [f"{FAC}/AC/DC/archive2", f"{FAC}/Oak", f"{FAC}/Elm/archive1"]
    assert listings.transcluded(index, FAC, "fac") == expected
    assert [(titles.subject_of(t), titles.attempt_of(t)) for t in expected[:2]] == [
        ("AC/DC", 2),
        ("Oak", 1),
    ]


def test_article_history_gives_only_known_results_of_nominations():
    talk = f"""{{{{Article history
    |action1=GAN|action1link=Talk:Oak/GA1|action1result=passed
    |action2=FAC|action2link={FAC}/Oak/archive1|action2result=not promoted
    |action3=FAC|action3link=WP:Featured_article_candidates/Oak/archive2|action3result=Promoted
    |action4=FAC|action4link={FAC}/Oak/archive3|action4result=}}}}"""
    assert listings.article_history(talk) == {
        f"{FAC}/Oak/archive1": "fail",
        f"{FAC}/Oak/archive2": "pass",
    }


def test_only_prose_counts_as_words():
    article = (
        "{{Short description|A ''hard'' [[tree]]}}\n{{Infobox|a={{b|c d e}}}}\n"
        + "[[File:Oak.jpg|thumb|a long caption]]\n== Life ==\n"
        + "An [[Oak tree|oak]]<ref>One two three</ref> grows slowly. " * 100
        + "\n== References ==\n"
        + "word " * 500
    )
    assert read_article(article) == ("A hard tree", 400)
