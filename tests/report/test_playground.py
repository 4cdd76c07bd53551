from dataclasses import replace

import pytest

from mr2text import report
from mr2text.seams import Proposal


def test_the_playground_follows_its_fields_and_shows_text_as_typed(shipped):
    fields, _, view = report.playground(shipped, "name[Umber], eatType[pub]").children
    assert "Umber" in view.value
    assert "Attention of" in view.value
    fields.children[0].value = "<b>x</b> $a_b$"
    assert "Umber" not in view.value
    assert "<b>x" not in view.value
    assert "&lt;b&gt;x&lt;/b&gt; <span>$</span>a_b<span>$</span>" in view.value
    fields.children[0].value, fields.children[1].value = "", ""
    assert "the MR has no slots" in view.value


def test_the_playground_says_what_an_empty_name_needs(shipped):
    fields, _, view = report.playground(shipped, "name[Umber], eatType[pub]").children
    assert "is empty" not in view.value
    fields.children[0].value = " "
    assert "The field name is empty" in view.value
    assert "Type any name" in view.value


@pytest.mark.parametrize(
    ("method", "texts", "why"),
    [
        (
            "paper",
            {"Umber is a pub.": 0.5, "Umber.": 0.4},
            "2.00 = 1.000. No other text is likelier",
        ),
        ("paper", {"Umber is a pub.": 0.4, "Umber <i>.": 0.5}, "(missing: eatType): “Umber &lt;i"),
        ("faithful", {"Umber.": None, "Umber is a pub.": None}, "first in which neither"),
        ("faithful", {"It is.": None, "Umber.": None}, "this one has the fewest"),
    ],
)
def test_the_stages_say_why_the_text_won(shipped, method, texts, why):
    proposals = [Proposal(text, probability=probability) for text, probability in texts.items()]
    given = replace(shipped.methods()[method], rounds=[lambda mrs: [proposals]])
    assert why in report.stages(shipped, "name[Umber], eatType[pub]", given).data
