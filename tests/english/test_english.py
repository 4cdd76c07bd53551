"""The one answer to each question about English. All examples are synthetic."""

import random

import pytest

import mr2text
from mr2text.data import Slot, parse_mr
from mr2text.english.finding import copies_of, holds
from mr2text.english.grammar import with_article_for
from mr2text.english.negation import negator_of
from mr2text.english.plain import plain_sentence
from mr2text.english.sentences import clauses_of, sentences_of
from mr2text.english.words import phrase_of
from mr2text.models import parse_domain
from mr2text.slug2slug.delex.lexicalising import relexicalise
from mr2text.slug2slug.domain import sentences as domain_file

SMITH = "J. R. Smith runs Umber. It is cheap."


@pytest.mark.parametrize(
    "marked",
    [
        "J. R. Smith runs Umber.|It is cheap.",
        "Dr. Lind is on St. Ann's Rd. in Alby.|Visit her!|Why not?",
        "Its rating is A.|It costs £3.50.|The low is 7°C.|Winds are light.",
        "It opens at 9 a.m. Monday to Friday.|It closes at 5 p.m.|The bar stays open.",
        'She said "go."|Ada went.',
        "Invoice No. 7 is due on Sept. 4.",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", " ")
    assert [text[a:b] for a, b in sentences_of(text)] == marked.split("|")


def test_every_reader_counts_the_same_sentences():
    assert len(sentences_of(SMITH)) == 2
    assert len(mr2text.align("e2e", "name[Umber]", SMITH).sentences) == 2
    assert len(mr2text.align("wikiperson", "Name_ID[Umber]", SMITH).sentences) == 2


def test_sentences_and_clauses_keep_their_order_and_are_never_empty():
    rng = random.Random(1)
    pieces = ["A", "it", "and", "but", "the", "is", ".", "!", ";", ",", "\n", " ", '"', "St", "é"]
    for _ in range(300):
        text = "".join(rng.choice(pieces) + rng.choice(["", " "]) for _ in range(25))
        sentences = sentences_of(text)
        assert "".join("".join(text[a:b] for a, b in sentences).split()) == "".join(text.split())
        ends = [at for each in sentences for span in clauses_of(text, each) for at in span]
        assert ends == sorted(ends) and all(
            text[a:b].strip() for a, b in zip(ends[::2], ends[1::2], strict=True)
        )


def test_a_clause_has_a_subject_of_its_own():
    text = "It has tea and cake, and the bar is open; dogs wait outside but they get water."
    assert [text[a:b] for a, b in clauses_of(text, (0, len(text)))] == [
        "It has tea and cake",
        "the bar is open",
        "dogs wait outside",
        "they get water.",
    ]


@pytest.mark.parametrize(
    ("text", "word", "negator"),
    [
        ("Pets are not allowed.", "pets", "not"),
        ("Pets aren't welcome here.", "pets", "aren't"),
        ("Pets are banned.", "pets", "banned"),
        ("Pets: no.", "pets", "no"),
        ("Pets are allowed, but not in rooms.", "pets", None),
        ("It does not come with a garden.", "garden", "not"),
        ("It has no garden, garage or cellar.", "cellar", "no"),
        ("It has no garden, and a cellar.", "cellar", None),
        ("The garden is not large.", "garden", None),
        ("It is sugar-free.", "sugar", "free"),
        ("It is out of stock.", "stock", "out"),
        ("It is made out of oak.", "oak", None),
        ("It is not only cheap.", "cheap", None),
        ("It is not a pub in Leeds.", "leeds", None),
        ("It is not based in Leeds.", "leeds", "not"),
    ],
)
def test_negation(text, word, negator):
    words = phrase_of(text)
    found = negator_of(words, range(place := words.index(word), place + 1))
    assert (None if found is None else words[found]) == negator


@pytest.mark.parametrize("value", ["yes", "no"])
def test_the_words_judge_reads_a_denial_after_its_noun(value):
    check = mr2text.check(
        f"name[Heron], pets[{value}]", "At Heron, pets are not allowed.", judge="words"
    )
    assert check.ok == (value == "no")


@pytest.mark.parametrize(
    ("name", "value", "polarity", "sentence"),
    [
        ("dogs", "", False, "Umber has no dogs."),
        ("familyFriendly", "", True, "Umber is family friendly."),
        ("has_USB", "", False, "Umber has no USB."),
        ("bedrooms", "3", None, "Umber has 3 bedrooms."),
        ("bedrooms", "1", None, "Umber has 1 bedroom."),
        ("colours", "red", None, "The colours of Umber include red."),
        ("opening hours", "9 to 5", None, "The opening hours of Umber are 9 to 5."),
        ("type", "inn", None, "Umber is an inn."),
        ("near", "Alby", None, "Umber is near Alby."),
        ("fee", "{} {0}", None, "The fee of Umber is {} {0}."),
    ],
)
def test_plain_sentences(name, value, polarity, sentence):
    assert plain_sentence("Umber", name, value, polarity) == sentence


@pytest.mark.parametrize(
    ("slot", "sentence"),
    [(Slot("dogs", "no"), "It has no dogs."), (Slot("bedrooms", "3"), "It has 3 bedrooms.")],
)
def test_a_domain_with_no_wording_has_the_same_plain_sentences(slot, sentence):
    domain = parse_domain(
        'format = 1\ninduced = true\n[slots.bedrooms]\nkind = "verbatim"\n'
        '[slots.dogs]\nkind = "boolean"\nvalues = {yes = {}, no = {}}'
    )
    tokens = domain_file.plain_sentence(domain, (), slot)
    assert relexicalise(domain, parse_mr(str(slot)), tokens) == sentence


@pytest.mark.parametrize(
    ("text", "is_copy"), [("120cm", True), ("120 cm", True), ("120s", False), ("120th", False)]
)
def test_a_figure_may_be_joined_to_its_unit_and_to_nothing_else(text, is_copy):
    assert copies_of("120", f"It is {text}.") == [(6, 9)] * is_copy


def test_the_degrees_of_strictness():
    text = "Two rooms at Café Lune cost 25."
    assert copies_of("2", text) == [(0, 3)] and not copies_of("cafe lune", text)
    assert holds(phrase_of(text), [phrase_of("cafe lune")])
    assert not holds(phrase_of(text), [phrase_of("room")])


@pytest.mark.parametrize(
    ("before", "words", "mended"),
    [
        ("It is a ", "inn", "It is an "),
        ("Go. An ", "pub", "Go. A "),
        ("Grade A ", "eggs", "Grade A "),
    ],
)
def test_articles(before, words, mended):
    assert with_article_for(words, before) == mended
