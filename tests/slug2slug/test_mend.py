import pytest

from mr2text.data import Example, parse_mr
from mr2text.slug2slug.prepare.mend import mended

MR = "name[Umber], eatType[pub], priceRange[cheap], area[riverside]"


@pytest.mark.parametrize(
    ("way", "text", "expected"),
    [
        ("lenient", "Umber is an expensive pub.", "name[Umber], eatType[pub], priceRange[cheap]"),
        ("repair", "Umber is an expensive pub.", "name[Umber], eatType[pub], priceRange[high]"),
        ("repair", "Umber serves Indian food.", "name[Umber], food[Indian]"),
        ("repair", "Umber is a restaurant and a pub.", "name[Umber], eatType[pub]"),
        ("repair", "Umber costs under £20.", "name[Umber], priceRange[less than £20]"),
        ("repair", "Umber is not expensive.", "name[Umber], priceRange[cheap]"),
        ("repair", "Umber has 4 stars and serves sushi.", "name[Umber]"),
    ],
)
def test_an_mr_is_mended_to_fit_its_text(domain, way, text, expected):
    (example,) = mended(domain, [Example(parse_mr(MR), text)], way)
    assert (str(example.mr), example.text) == (expected, text)


def test_an_example_that_states_nothing_is_dropped(domain):
    assert mended(domain, [Example(parse_mr(MR), "Do go.")], "repair") == []
