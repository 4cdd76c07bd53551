"""The wordings that a model with a forecast tries last. All is synthetic."""

import pytest

from mr2text.beyond.faithful.style import clumsy_wordings


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Umber is located near Alby with a high rating .", "wrong noun"),
        ("Umber is a pub in the riverside area that serves Thai food .", "wrong noun"),
        ("Umber serves Thai food located near Alby .", "wrong noun"),
        ("Umber is a pub that serves Thai food with a high rating .", "wrong noun"),
        ("Umber is a pub with a high rating near Alby .", "wrong noun"),
        ("Umber is a high price range coffee shop .", "piled"),
        ("Umber is a Thai food place .", "piled"),
        ("Umber is a cheap place that offers food .", "without its value"),
        ("Umber is in the less than £20 price range .", "comparison"),
        ("It is cheap and has a high rating and is near Alby .", "strung"),
        ("It is cheap , has a high price range and a low rating .", "strung"),
        ("It has a high price range and has a low rating .", "strung"),
        ("Umber is kid friendly near Alby .", "wrong noun"),
        ("Umber has a low rating in the riverside area .", "wrong noun"),
        ("Umber is a slot_con_food coffee shop .", "piled"),
        ("Umber is a cheap , not family friendly pub .", "no verb"),
        ("The price range is high and has a low rating .", "wrong subject"),
        ("It has a low rating and is more than £ 30 .", "amount"),
        ("Umber is a pub for £ 20 .", "amount"),
        ("It is not family friendly and is cheap .", "strung"),
        ("Umber is a pub serving Thai food and has a low rating .", "strung"),
        ("It has a low rating and price range of £ 20 .", "article"),
        ("Umber is a moderate priced pub .", "adverb"),
        ("Umber serves Thai food at a moderate price range .", "preposition"),
        ("It is in the price range of £ 20 .", "preposition"),
        ("Umber provides Thai food .", "stiff"),
        ("Umber is a pub . Prices from £ 20 .", "no verb"),
        ("Umber is a pub . They have a low rating .", "several"),
        ("There is a pub near Alby called Umber .", "wrong noun"),
        ("Umber is a high rating pub .", "piled"),
        ("Umber is a 5 out of 5 rated pub .", "piled"),
        ("It has a rating of average .", "without its noun"),
        ("Umber is a pub that is located near Alby .", "say nothing"),
        ("Umber has a cheap price range .", "say nothing"),
        ("Umber has a low rating . It has a high price range .", "choppy"),
        ("Umber is a pub . It is cheap . It is near Alby . It serves Thai food .", "choppy"),
        ("It is cheap but it is near Alby .", "contrast"),
        ("It is a high price range .", "amount"),
    ],
)
def test_each_kind_is_found(domain, text, kind):
    [found] = clumsy_wordings(domain, text.split())
    assert kind in found


@pytest.mark.parametrize(
    "text",
    [
        "Umber is a cheap , family friendly pub with a high rating .",
        "Umber serves Thai food . It has a high price range and a low rating .",
        "It is cheap , has a high rating and is near Alby .",
        "Umber is a slot_con_cuisine_food coffee shop . The price range is less than £ 20 .",
        "Umber is a slot_con_food restaurant that serves lunch for less than £ 20 .",
        "It is cheap and has a low rating .",
        "Umber is a high priced pub in the city centre . It is highly rated .",
        "It has a low rating and serves Thai food in the high price range .",
    ],
)
def test_a_text_that_reads_well_is_left(domain, text):
    assert not list(clumsy_wordings(domain, text.split()))


def test_the_default_does_not_pad_a_short_mr(shipped):
    assert "food" not in shipped.generate("name[Umber], priceRange[cheap]").text
