import random

import pytest

from mr2text.data import InputError, load_split
from mr2text.english.grammar import starts_with_vowel
from mr2text.slug2slug.delex.lexicalising import delexicalise, delexicalise_mr, relexicalise
from mr2text.slug2slug.delex.placeholders import nearest_placeholder, placeholder


@pytest.mark.parametrize(
    ("value", "token"),
    [
        ("Italian", "slot_vow_cuisine_food"),
        ("French", "slot_con_cuisine_food"),
        ("Fast food", "slot_con_food"),
        ("Ukrainian", "slot_con_cuisine_food"),
        ("Swiss", "slot_con_cuisine_food"),
        ("Asian street food", "slot_vow_food"),
        ("sushi", "slot_con_food"),
        ("oysters", "slot_vow_plural_food"),
    ],
)
def test_placeholders_carry_features(domain, value, token):
    assert placeholder(domain.slots["food"], value) == token


def test_an_unseen_placeholder_becomes_the_nearest_seen_one():
    seen = ["slot_name", "slot_vow_cuisine_food", "slot_con_cuisine_food", "slot_con_food"]
    assert nearest_placeholder("slot_vow_plural_food", seen) == "slot_con_food"
    assert nearest_placeholder("slot_near", seen) is None


def test_articles_go_by_sound():
    an = ["English", "Éthiopien", "hour", "8", "18-inch", "£80", "HDMI port", "Uzbek", "unusual"]
    a = ["European", "Ugandan", "unique", "one star", "1", "180", "£20", "BBQ", "high", "US"]
    assert [word for word in an + a if starts_with_vowel(word)] == an


def test_the_order_of_slots_does_not_reach_the_model(domain):
    mr = domain.check("area[riverside], food[italian], name[Umber]")
    assert delexicalise_mr(domain, mr) == ["slot_name", "slot_vow_cuisine_food", "area=riverside"]


@pytest.mark.parametrize(
    ("mr", "tokens", "text"),
    [
        ("food[Italian]", "it is a slot_con_cuisine_food pub", "It is an Italian pub."),
        ("food[Thai]", "an slot_vow_cuisine_food pub , ", "A Thai pub."),
        ("food[Fast food]", "it has slot_con_food food .", "It has fast food."),
        ("food[Fast food]", "yes . slot_con_food is sold .", "Yes. Fast food is sold."),
        ("food[seafood]", "it has slot_con_food cuisine .", "It has seafood."),
        ("name[The Heron]", "try the slot_name 's menu !", "Try The Heron's menu!"),
        (
            "name[eat a apple]",
            "slot_name has a average rating",
            "eat a apple has an average rating.",
        ),
        ("name[slot_near]", "try slot_name", "Try slot_near."),
        ("near[Yum Inc.]", "it is near slot_near .", "It is near Yum Inc."),
        ("near[Yum!]", "it is near slot_near", "It is near Yum!."),
    ],
)
def test_relexicalising_gives_a_finished_text(domain, mr, tokens, text):
    assert relexicalise(domain, domain.check(mr), tokens.split()) == text


def test_a_placeholder_is_never_left_over(domain):
    with pytest.raises(InputError, match="slot_near"):
        relexicalise(domain, domain.check("name[Umber]"), ["near", "slot_near"])


def test_the_sample_corpus_round_trips(domain):
    for example in load_split("sample", "train"):
        tokens = delexicalise(domain, example.mr, example.text)
        assert tokens[0] == "slot_name"
        assert relexicalise(domain, example.mr, tokens) == example.text


def test_odd_names_round_trip(domain):
    rng = random.Random(4)
    parts = [
        "The",
        "Café",
        "O'Neil's",
        "No. 7",
        "&",
        "Cheap",
        "Riverside",
        "<b>",
        "$5",
        "İz",
        "寿司",
    ]
    parts += ["(Soho)", "a-b", "McX", "St.", '"Q"', "Pub", "-ish", "Italian", "Near", "x-"]
    frames = [
        "{name} isn't a pub (sadly); it's near {near}, at £20-25.",
        "Near {near}, try {name}'s Thai-style, non-Thai food: 5/5.",
        'It is "family-friendly". {name} is 3.5 miles from {near} by bus.',
    ]
    for _ in range(1000):
        name, near = (" ".join(rng.sample(parts, rng.randint(2, 3))) for _ in range(2))
        mr = domain.check({"name": name, "near": near, "food": "Thai"})
        text = rng.choice(frames).format(name=name, near=near)
        tokens = delexicalise(domain, mr, text)
        assert tokens.count("slot_name") == tokens.count("slot_near") == 1, text
        assert relexicalise(domain, mr, tokens) == text
