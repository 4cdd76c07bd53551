"""Acts, special values and comparisons, in the TV and Laptop domains. All texts are synthetic."""

import pytest

import mr2text
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.data import Example, InputError
from mr2text.models import load_domain
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr, relexicalise
from mr2text.slug2slug.prepare.impute import impute_slots

TV, LAPTOP = load_domain("tv"), load_domain("laptop")
COMPARE = "?compare(name=lumo 1;hdmiport=2;hasusbport=true;name=vela 2;hdmiport=3;hasusbport=false)"
COUNT = "inform_count(count=12;type=television;pricerange=dontcare)"


@pytest.mark.parametrize(
    ("mr", "text", "verdict"),
    [
        ("inform(name=lumo 1;hasusbport=false)", "The lumo 1 has no USB ports.", ""),
        ("inform(name=lumo 1;hasusbport=false)", "The lumo 1 has USB ports.", "wrong: hasusbport"),
        (COUNT, "There are 12 televisions if you do not care about the price range.", ""),
        (COUNT, "There are 12 televisions.", "missing: pricerange"),
        (COUNT, "There are 12 cheap televisions.", "wrong: pricerange"),
        ("inform_no_info(color=none)", "There is no information about the color.", ""),
        ("inform_no_info(color=none)", "There is no information.", "missing: color"),
        (
            COMPARE,
            "The lumo 1 has 2 HDMI ports and a USB port. The vela 2 has 3 HDMI ports and no USB.",
            "",
        ),
    ],
)
def test_the_aligner_reads_polarity_and_special_values(mr, text, verdict):
    alignment = mr2text.align(TV, mr, text)
    assert (alignment.verdict if alignment.errors else "") == verdict


def test_a_comparison_with_its_values_swapped_is_wrong():
    text = "The lumo 1 has 3 HDMI ports and no USB. The vela 2 has 2 HDMI ports and a USB port."
    assert set(mr2text.align(TV, COMPARE, text).wrong) == {"hdmiport", "hasusbport"}


@pytest.mark.parametrize(
    ("act", "good", "plain"),
    [
        ("recommend(name=lumo 1;", "I recommend the lumo 1 with", "The lumo 1 has"),
        ("inform_only_match(name=lumo 1;", "The lumo 1 is the only TV with", "The lumo 1 has"),
        ("inform_no_match(", "There are no televisions with", "There are televisions with"),
        ("inform_all(", "All televisions have", "The televisions have"),
    ],
)
def test_the_guard_needs_the_act_to_be_performed(act, good, plain):
    def held_against(start):
        alignment = mr2text.align(TV, f"{act}hdmiport=2)", f"{start} 2 HDMI ports.")
        assert not alignment.errors
        return objections(TV, alignment)

    assert held_against(good) == []
    assert any("nothing marks it" in objection for objection in held_against(plain))


@pytest.mark.parametrize(
    ("mr", "text", "good", "bad", "objection"),
    [
        (
            "?compare(name=lumo;hdmiport=2;name=vela;hdmiport=3)",
            "The lumo has 2 HDMI ports{} vela has 3 HDMI ports.",
            *(", while the", ", the", "two sentences run together"),
        ),
        (
            "?compare(name=lumo;hdmiport=2;name=vela;hdmiport=3)",
            "The lumo has 2 HDMI ports{} vela has 3 HDMI ports.",
            *(", while the", ", while", "name has no article"),
        ),
        (
            "inform_only_match(name=lumo;pricerange=cheap;hdmiport=2)",
            "The lumo is the only TV in the cheap price range {} has 2 HDMI ports.",
            *("that", "and", "a second verb is outside the inform_only_match"),
        ),
        (
            "recommend(name=lumo;hdmiport=2)",
            "The lumo is {} for its 2 HDMI ports.",
            *("recommended", "not recommended", "says 'not recommended'"),
        ),
        (
            "inform(name=lumo;ecorating=b;hdmiport=2;hasusbport=true)",
            "The lumo has a B eco rating. {} and has USB ports.",
            *("It has 2 HDMI ports", "Its HDMI ports are 2", "a verb has the wrong subject"),
        ),
        (
            "inform(name=lumo;hdmiport=2;hasusbport=false)",
            "The lumo has 2 HDMI ports{} no USB ports.",
            *(" and", ",", "a list has no 'and'"),
        ),
        (
            "inform(name=lumo;pricerange=cheap;hdmiport=2)",
            "The lumo is cheap{} has 2 HDMI ports.",
            *(", and", ",", "a list has no 'and'"),
        ),
        (
            "inform_count(count=12;ecorating=dontcare;pricerange=dontcare)",
            "There are 12 televisions if you do not care about the price range {} the eco rating.",
            *("or", "if you do not care about", "two conditions run together"),
        ),
    ],
)
def test_the_guard_minds_how_clauses_are_joined(mr, text, good, bad, objection):
    assert objection not in objections(TV, mr2text.align(TV, mr, text.format(good)))
    assert objection in objections(TV, mr2text.align(TV, mr, text.format(bad)))


@pytest.mark.parametrize(
    ("domain", "slot", "words", "expected"),
    [
        (TV, "hdmiport=1", "has {} HDMI ports", "has 1 HDMI port"),
        (TV, "hdmiport=3", "has {} HDMI port", "has 3 HDMI ports"),
        (TV, "screensize=80 inch", "has a {} screen", "has an 80 inch screen"),
        (TV, "screensize=18.5 inch", "has a {} screen", "has an 18.5 inch screen"),
        (TV, "screensize=110 inch", "has an {} screen", "has a 110 inch screen"),
        (TV, "ecorating=a+", "has a {} eco rating", "has an A+ eco rating"),
        (TV, "powerconsumption=18 watt", "consumes {}", "consumes 18 watts"),
        (
            LAPTOP,
            "weightrange=mid weight",
            "is in the {} weight range",
            "is in the mid weight range",
        ),
    ],
)
def test_numbers_and_articles_agree(domain, slot, words, expected):
    mr = domain.check(f"inform(name=lumo;{slot})")
    tokens = f"the slot_name {words.format(delexicalise_mr(domain, mr)[-1])} .".split()
    assert relexicalise(domain, mr, tokens) == f"The lumo {expected}."


def test_a_bare_request_gets_the_slot_that_its_text_asks_about():
    example = Example(TV.check("?request()"), "what screen size range would you like?")
    assert impute_slots(TV, example).mr.slots == (("screensizerange", ""),)


@pytest.mark.parametrize(
    ("mr", "message"),
    [
        ("inform(hdmiport=2)", "needs the slot 'name'"),
        ("inform(name=lumo;color)", "needs a value"),
        ("inform(name=lumo;color=red;color=blue)", "given 2 times"),
        ("recomend(name=lumo)", "recommend"),
    ],
)
def test_an_mr_that_its_act_cannot_have_is_refused(mr, message):
    with pytest.raises(InputError, match=message):
        TV.check(mr)


@pytest.mark.parametrize(
    "text",
    [
        "The Lumo is a 32 inch television with no USB ports and a medium screen size.",
        "The Lumo has a medium screen size. It is a 32 inch television with no USB ports.",
    ],
)
def test_a_name_that_two_slots_share_belongs_to_the_value_beside_it(text):
    mr = "inform(name=Lumo;type=television;hasusbport=false;screensize=32 inch;"
    found = mr2text.align(TV, mr + "screensizerange=medium)", text)
    assert (found.errors, objections(TV, found)) == (0, [])
