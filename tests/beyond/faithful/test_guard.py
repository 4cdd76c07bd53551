import pytest

import mr2text
from mr2text.beyond.faithful.guard.licence import unlicensed
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr
from mr2text.slug2slug.delex.placeholders import anonymised

MR = "name[Umber], food[Italian], priceRange[less than £20], familyFriendly[no], near[Alder Bridge]"
GOOD = (
    "Umber serves Italian food for less than £20. It is near Alder Bridge and is not kid friendly."
)


def test_a_plain_true_text_passes(domain):
    assert objections(domain, mr2text.align(domain, MR, GOOD)) == []


def test_the_words_of_a_name_are_never_held_against_it(domain):
    mr, text = {"name": "A Lovely e20 It Is"}, "There is a place called A Lovely e20 It Is."
    assert objections(domain, mr2text.align(domain, mr, text)) == []


@pytest.mark.parametrize(
    ("old", "new", "objection"),
    [
        ("Italian food", "delicious Italian food", "no slot supports 'delicious'"),
        (
            "serves Italian food",
            "is not a place that serves Italian food",
            "no slot supports 'not'",
        ),
        ("Italian food", "pasta", "food is only paraphrased"),
        ("for less than £20", "at a low price", "priceRange is only paraphrased"),
        ("Italian food", "cheap Italian food", "priceRange is said twice"),
        ("It is near", "Umber is near", "name is said twice"),
        ("£20", "e20", "says 'e 20'"),
        ("£20", "20", "says 'than 20 .'"),
        ("It is near", "It is in", "near is in the wrong place"),
        ("Umber serves", "Near Umber is a place that serves", "name is in the wrong place"),
        ("Umber serves", "The Umber serves", "name has an article"),
        ("is not kid friendly", "is a non kid friendly", "'a' has no noun"),
        ("friendly.", "friendly and is in the.", "a clause ends on 'the'"),
        ("£20. It", "£20 it", "two sentences run together"),
        ("friendly.", "friendly. It is a place for you.", "a sentence says nothing new"),
    ],
)
def test_the_guard_objects_to_what_the_aligner_passes(domain, old, new, objection):
    alignment = mr2text.align(domain, MR, GOOD.replace(old, new))
    assert not alignment.errors
    assert objection in objections(domain, alignment)


def test_only_words_that_the_mr_licenses_are_left(domain):
    words = ["is", "pub", "restaurant", "rating", "isn't", "kid-friendly", "£20", "cheap", "serves"]
    banned = unlicensed(domain, domain.check("eatType[pub], priceRange[cheap]"), words)
    assert banned == {"restaurant", "rating", "isn't", "kid-friendly", "£20"}
    assert unlicensed(domain, domain.check(MR), words) == {"pub", "restaurant", "rating", "cheap"}


@pytest.mark.parametrize("food", ["Italian", "Thai", "Fast food", "oysters", "Asian street food"])
def test_an_anonymous_mr_is_the_same_input(domain, food):
    mr = domain.check({"near": "Umber", "food": food, "name": "Umber"})
    hidden = anonymised(domain, mr)
    assert delexicalise_mr(domain, hidden) == delexicalise_mr(domain, mr)
    assert len({value for _, value in hidden.slots} - {"Umber", food}) == 3
