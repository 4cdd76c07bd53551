import random

import pytest

import mr2text
from mr2text.models import parse_domain

SHOP = parse_domain("""
format = 1
[slots.extras]
kind = "list"
known = ["stand"]
[slots.usb]
kind = "boolean"
values = { yes.phrases = ["usb"], no = {} }
[slots.hdmi]
kind = "boolean"
values = { yes.phrases = ["hdmi"], no = {} }
[slots.model]
kind = "verbatim"
repeats = true
""")


def verdict(mr, text, domain="e2e"):
    alignment = mr2text.align(domain, mr, text)
    return alignment.verdict if alignment.errors else "ok"


@pytest.mark.parametrize(
    ("mr", "text", "expected"),
    [
        ("name[Umber], eatType[pub]", "Umber is a pub.", "ok"),
        ("name[Umber], eatType[pub]", "Umber is lovely.", "missing: eatType"),
        ("name[Umber], eatType[pub]", "Umber is a coffee shop.", "wrong: eatType"),
        ("name[Umber], eatType[pub]", "Umber is not a pub.", "wrong: eatType"),
        ("name[Umber], eatType[pub]", "Umber is a pub and a restaurant.", "added: eatType"),
        ("name[Umber]", "Umber is by the river.", "added: area"),
        ("name[Umber]", "Umber is near Burger King.", "added: near"),
        ("name[Umber]", "Zizzi is good.", "wrong: name"),
        ("name[Umber]", "", "missing: name"),
        ("name[Umber]", "Umber is good. Umber is open.", "ok"),
        ("name[The Heron]", "Try HERON's menu.", "ok"),
        ("near[Café Zéphyr]", "It is near cafe zephyr.", "ok"),
        ("near[Kestrel's]", "It is near Kestrel’s, close to Kestrel’s.", "repeated: near"),
        ("area[riverside]", "It is by the river. It is in riverside.", "repeated: area"),
        ("food[Thai]", "It serves Thai food.", "ok"),
        ("food[Thai]", "It serves French food.", "wrong: food"),
        ("food[Thai]", "It is a Thai place with Thai food.", "repeated: food"),
        ("food[English]", "It serves British food, and pasta.", "ok"),
        ("food[Italian]", "It serves spaghetti.", "ok"),
        ("food[Fast food]", "A fast-food place.", "ok"),
        ("name[Umber]", "Umber serves sushi.", "added: food"),
        ("food[Thai]", "It does not offer Thai food.", "wrong: food"),
        ("area[riverside]", "It is not situated by the river.", "wrong: area"),
        ("near[Umber]", "It is not located close to Umber.", "wrong: near"),
        ("customer rating[high]", "It is not rated highly.", "wrong: customer rating"),
        ("customer rating[low]", "It is not rated highly.", "ok"),
        ("customer rating[low]", "It isn't, sadly, reviewed very well.", "ok"),
        ("customer rating[high]", "It does not get good reviews.", "wrong: customer rating"),
        ("name[Umber]", "Umber is not rated highly.", "added: customer rating"),
        ("priceRange[cheap]", "It is not priced high.", "ok"),
        ("priceRange[cheap]", "It is not, however, cheap.", "wrong: priceRange"),
        ("eatType[pub]", "It is not, though, a pub.", "wrong: eatType"),
        ("customer rating[high]", "It is rated 4 out of 5 stars.", "wrong: customer rating"),
        ("customer rating[low]", "It has a low rating as well as a garden.", "ok"),
        ("priceRange[cheap]", "It is cheap and seats over 30 people.", "ok"),
    ],
)
def test_the_four_kinds_of_error(mr, text, expected):
    assert verdict(mr, text) == expected


@pytest.mark.parametrize(
    ("mr", "text", "expected"),
    [
        ("name[The Rice Boat]", "The Rice Boat is open.", "ok"),
        ("near[Raja Indian Cuisine]", "It is near Raja Indian Cuisine.", "ok"),
        ("food[Indian], near[Raja Indian Cuisine]", "By Raja Indian Cuisine.", "missing: food"),
        ("food[Indian]", "It is near Raja Indian Cuisine.", "missing: food; added: near"),
        ("name[The Golden Curry], food[Indian]", "Try The Golden Curry.", "missing: food"),
        ("name[Cheap], priceRange[cheap]", "Cheap is open.", "missing: priceRange"),
        ("name[Cheap], priceRange[cheap]", "A cheap place is Cheap.", "ok"),
        ("name[Riverside], area[riverside]", "In the riverside area is Riverside.", "ok"),
        ("name[Family], familyFriendly[yes]", "Family friendly it is, Family.", "ok"),
        ("name[Thai], food[Thai], near[Thai]", "Thai has Thai food, near Thai.", "ok"),
        ("eatType[pub], near[the pub]", "A pub near the pub.", "ok"),
        ("name[Blue], near[Blue Spice]", "Near Blue Spice is Blue.", "ok"),
        ("name[Not Just Tea], familyFriendly[yes]", "Not Just Tea is kid friendly.", "ok"),
    ],
)
def test_a_name_is_only_a_name(mr, text, expected):
    assert verdict(mr, text) == expected


@pytest.mark.parametrize(
    ("text", "price", "rating"),
    [
        ("It has high prices and low ratings.", "high", "low"),
        ("A high price low rating place.", "high", "low"),
        ("The price range is low and the rating is high.", "cheap", "high"),
        ("It is highly rated and moderately priced.", "£20-25", "5 out of 5"),
        ("It has average prices and ratings.", "moderate", "3 out of 5"),
        ("Cheap, at under £20, with an average rating of one out of five.", "cheap", "low"),
        ("It costs £20 - £25 and is rated 3/5.", "£20-25", "average"),
        ("It is not cheap, with a five-star rating.", "more than £30", "high"),
        ("Prices are above average; reviews are poor.", "high", "1 out of 5"),
    ],
)
def test_scales(text, price, rating):
    assert verdict({"priceRange": price, "customer rating": rating}, text) == "ok"
    other = "high" if rating in ("low", "1 out of 5") else "low"
    swapped = {"priceRange": price, "customer rating": other}
    assert verdict(swapped, text) == "wrong: customer rating"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("It is family-friendly.", "yes"),
        ("Children are welcome.", "yes"),
        ("A no-frills, non-smoking family-friendly place.", "yes"),
        ("It is not far from town and is kid friendly.", "yes"),
        ("It is not only kid friendly.", "yes"),
        ("It is not expensive and child friendly.", "yes"),
        ("It is not large, but it is family friendly.", "yes"),
        ("It is not large. It is family friendly.", "yes"),
        ("This family-friendly place is not cheap.", "yes"),
        ("It is not adults only.", "yes"),
        ("It is not large, however, it is family friendly.", "yes"),
        ("Large it is not, however, it is family friendly.", "yes"),
        ("It is, however, family friendly.", "yes"),
        ("It is not, however, family-friendly.", "no"),
        ("It is not however kid friendly.", "no"),
        ("It isn't, unfortunately, a child friendly place.", "no"),
        ("Children are, however, not allowed.", "no"),
        ("It isn't family-friendly.", "no"),
        ("A non-family-friendly place.", "no"),
        ("It is not considered to be very kid friendly.", "no"),
        ("It is neither cheap nor child friendly.", "no"),
        ("It is not cheap or child friendly.", "no"),
        ("Children are not allowed.", "no"),
        ("No kids.", "no"),
        ("It is for adults only.", "no"),
    ],
)
def test_negation_and_its_scope(text, value):
    spans = mr2text.align("e2e", "familyFriendly[yes]", text).spans
    assert [span.value for span in spans if span.slot == "familyFriendly"] == [value]


@pytest.mark.parametrize(
    ("mr", "text", "expected"),
    [
        ("extras[remote, 3D glasses]", "It has 3D glasses and a remote.", "ok"),
        ("extras[remote, 3D glasses]", "It has a remote.", "missing: extras"),
        ("extras[remote]", "It has a remote and a stand.", "added: extras"),
        ("usb[no], hdmi[no]", "It comes without USB and HDMI.", "ok"),
        ("usb[no], hdmi[yes]", "It has no USB, but it has HDMI.", "ok"),
        ("model[A1], model[B2]", "Take A1, not that one.", "missing: model"),
    ],
)
def test_lists_and_repeated_slots(mr, text, expected):
    assert verdict(mr, text, SHOP) == expected


def test_spans_point_into_the_text():
    text = "St. Ives Inn is cheap.  It's by the River!"
    found = mr2text.align("e2e", "name[St. Ives Inn], area[riverside]", text)
    assert [(s.slot, text[s.start : s.end], s.sentence) for s in found.spans] == [
        ("name", "St. Ives Inn", 0),
        ("priceRange", "cheap", 0),
        ("area", "River", 1),
    ]


def test_any_text_can_be_aligned():
    rng = random.Random(3)
    words = [*"not high price rating and the Heron kids 5 out of 20".split(), *".,-£'é\nİß"]
    for _ in range(500):
        text = " ".join(rng.choices(words, k=rng.randint(0, 15)))
        found = mr2text.align("e2e", "name[The Heron], priceRange[high]", text)
        assert all(0 <= span.start < span.end <= len(text) for span in found.spans)
        assert ("name" in found.missing) == ("Heron" not in text)


def test_a_name_stays_text_in_html():
    html = mr2text.align("e2e", {"name": "<b>x</b> $a_b$"}, "<b>x</b> $a_b$ <i>")._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt; <span>$</span>a_b<span>$</span>" in html
    assert "<b>x" not in html and "<i>" not in html


NEAR = "name[Blue Kettle], eatType[pub], near[Mill Bridge]"


@pytest.mark.parametrize(
    "text",
    [
        "Mill Bridge is a pub near Blue Kettle.",
        "Mill Bridge, close to the Blue Kettle, is a pub.",
        "There is a pub called Mill Bridge next to Blue Kettle.",
        "Try the pub Mill Bridge. It is by Blue Kettle.",
        "Near Blue Kettle is Mill Bridge, a pub.",
    ],
)
def test_swapped_names_are_both_wrong_and_keep_their_support(text):
    alignment = mr2text.align("e2e", NEAR, text)
    assert alignment.wrong == ["name", "near"]
    assert len(alignment.support) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Blue Kettle is a pub near Mill Bridge.",
        "Mill Bridge is near Blue Kettle, which is a pub.",
        "Blue Kettle is a pub. Near Blue Kettle is Mill Bridge.",
        "Drop by Blue Kettle, a pub near Mill Bridge.",
        "Mill Bridge is a short walk from the pub owned by Blue Kettle.",
    ],
)
def test_nearness_goes_both_ways(text):
    assert not mr2text.align("e2e", NEAR, text).errors
