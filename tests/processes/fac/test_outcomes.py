from fac_bot.processes.fac import outcomes, titles
from fac_bot.processes.fac.process import FAC


def test_spellings_of_a_transclusion():
    index = """{{FAC-instructions}}
    {{Wikipedia:Featured_article_candidates/AC/DC/archive2}}
    {{ WP:featured article candidates/Oak <!-- old --> }}
    {{/Elm/archive1}} {{/Elm/archive1}}
    <!-- {{/Hidden/archive1}} --> <nowiki>{{/Escaped/archive1}}</nowiki>
    {{Wikipedia:Featured article review/Ash/archive1}}"""
    expected = [f"{FAC.index}/AC/DC/archive2", f"{FAC.index}/Oak", f"{FAC.index}/Elm/archive1"]
    assert FAC.listed(index) == expected
    assert [(titles.subject_of(t), titles.attempt_of(t)) for t in expected[:2]] == [
        ("AC/DC", 2),
        ("Oak", 1),
    ]


def test_article_history_gives_only_known_results_of_nominations():
    talk = f"""{{{{Article history
    |action1=GAN|action1link=Talk:Oak/GA1|action1result=passed
    |action2=FAC|action2link={FAC.index}/Oak/archive1|action2result=not promoted
    |action3=FAC|action3link=WP:Featured_article_candidates/Oak/archive2|action3result=Promoted
    |action4=FAC|action4link={FAC.index}/Oak/archive3|action4result=}}}}"""
    assert outcomes.article_history(talk) == {
        f"{FAC.index}/Oak/archive1": "fail",
        f"{FAC.index}/Oak/archive2": "pass",
    }
