from fac_bot.discussion.articles import read_article


def test_only_prose_counts_as_words():
    article = (
        "{{Short description|A ''hard'' [[tree]]}}\n{{Infobox|a={{b|c d e}}}}\n"
        + "[[File:Oak.jpg|thumb|a long caption]]\n== Life ==\n"
        + "An [[Oak tree|oak]]<ref>One two three</ref> grows slowly. " * 100
        + "\n== References ==\n"
        + "word " * 500
    )
    assert read_article(article) == ("A hard tree", 400)
