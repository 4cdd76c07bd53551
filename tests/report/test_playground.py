import re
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


LONG = (
    "name[The Heron], eatType[coffee shop], food[Italian], priceRange[less than £20], "
    "customer rating[5 out of 5], area[riverside], familyFriendly[no], near[Alder Bridge]"
)


@pytest.mark.parametrize("method", ["paper", "faithful"])
def test_the_stages_show_texts_that_lost_for_a_fault(shipped, method):
    lost = report.stages(shipped, LONG, method).data.partition("Among those that lost")[2]
    faults = re.findall("<b>(.*?)</b></small>", lost)
    assert len(faults) == 3
    assert all(faults)


def test_a_text_is_listed_once_and_a_loser_with_the_guards_objection(shipped):
    texts = ["Umber is a pub with free parking.", "Umber is a pub.", "Umber is a pub.", "Umber."]
    given = replace(shipped.methods()["faithful"], rounds=[lambda mrs: [map(Proposal, texts)]])
    best, lost = report.stages(shipped, "name[Umber], eatType[pub]", given).data.split("</ol>")
    assert best.count("<li") == 1
    assert "2 of the 3 in the pool" in lost
    assert re.search("free parking.<br>.*?<b>[^<]*parking.*Umber.<br>.*missing: eatType", lost)


def test_the_stages_fit_the_output_of_a_notebook_on_a_screen_of_1024_px(shipped, browser):
    page = browser.new_page(viewport={"width": 588, "height": 700})  # beside the file browser
    shown = report.stages(shipped, LONG.replace("Heron", "Heron" * 30)).data
    page.set_content(f'<body style="margin:0;font:13px sans-serif;display:flex"><div>{shown}</div>')
    fit = "all => all.every(each => each.scrollWidth <= each.clientWidth)"
    assert page.locator("html, div").evaluate_all(fit)
