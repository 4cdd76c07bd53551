from mr2text.data import Example, parse_mr
from mr2text.slug2slug.prepare.selection import select_brief


def kept(domain, rows):
    examples = [Example(parse_mr(mr), text) for mr, text in rows]
    return [example.text for example in select_brief(domain, examples)]


def test_only_texts_with_more_sentences_than_their_rivals_go(domain):
    pub, inn = "name[St. Ives], eatType[pub]", "name[Fig], area[riverside]"
    rows = [
        (pub, "St. Ives is a pub."),
        (inn, "There is Fig. It is by the river. Do go."),
        (pub, "There is a pub. It is St. Ives."),
        ("eatType[pub], name[St. Ives]", "Try the St. Ives pub."),
    ]
    assert kept(domain, rows) == [rows[0][1], rows[1][1], rows[3][1]]


def test_of_two_texts_neither_is_unusual(domain):
    texts = ["Fig is a pub.", "There is a pub. It is Fig."]
    assert kept(domain, [("name[Fig], eatType[pub]", text) for text in texts]) == texts
