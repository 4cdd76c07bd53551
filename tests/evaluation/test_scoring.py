import json

import pytest

import mr2text
from mr2text.data import InputError, Item, group_by_mr, load_split, parse_mr
from mr2text.evaluation import bleu_gain, score_items

ITEMS = group_by_mr(load_split("sample", "test"))
ROWS = [f"{item.mr}\t{item.references[0]}" for item in ITEMS]


def score(tmp_path, lines):
    (path := tmp_path / "outputs.txt").write_text("\n".join(lines), encoding="utf-8")
    return mr2text.score("sample", path, meteor=False)


def test_outputs_are_joined_by_mr_whatever_their_order_and_spelling(tmp_path):
    in_order = score(tmp_path, [item.references[0] for item in ITEMS])
    assert in_order.bleu == pytest.approx(1)
    assert score(tmp_path, ["MR\toutput", *reversed(ROWS)]) == in_order
    records = [
        json.dumps({"mr": {k.upper(): v for k, v in reversed(mr.slots)}, "text": texts[0]})
        for mr, texts in reversed(ITEMS)
    ]
    assert score(tmp_path, records) == in_order


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["A pub."] * 19, "19 texts for 20 distinct MRs"),
        (["A pub."] * 60, "not one for each reference"),
        (["A pub.\tAn inn."] * 20, "several texts"),
        (ROWS[1:], "no output for 1 of the 20 MRs"),
        ([*ROWS[1:], "name[Other]\tA pub."], r"row 20: the references have no MR name\[Other\]"),
        ([*ROWS, f"{ITEMS[0].mr}\tAnother."], "row 21: a second, different output"),
        ([*ROWS[1:], "A pub."], "row 20: this row has no MR"),
    ],
)
def test_outputs_that_do_not_match_the_mrs_are_refused(tmp_path, lines, cause):
    with pytest.raises(InputError, match=cause):
        score(tmp_path, lines)


def test_the_slot_error_rate_is_errors_over_slots_and_needs_a_domain(tmp_path):
    (corpus := tmp_path / "refs.csv").write_text(
        'mr,ref\n"name[Umber], eatType[pub], food[Thai], area[riverside]",A Thai pub.\n'
    )
    outputs = ["Umber is a cheap French pub."]  # one added, one wrong, one missing
    assert mr2text.score(corpus, outputs, domain="e2e", meteor=False).slot_error_rate == 0.75
    assert mr2text.score(corpus, outputs, meteor=False).slot_error_rate is None


def test_the_bootstrap_brackets_the_real_gain(domain):
    better = [item.references[0] for item in ITEMS]
    worse = [text.replace(" is ", " was ") for text in better]
    scores = [score_items(ITEMS, texts, domain, meteor=False).bleu for texts in (better, worse)]
    gain, low, high = bleu_gain(ITEMS, better, worse)
    assert gain == pytest.approx(scores[0] - scores[1]) and 0 < low < gain < high
    assert bleu_gain(ITEMS, worse, worse) == (0, 0, 0)


def test_a_letter_that_the_mr_has_is_not_taken_for_a_garbled_one(domain):
    items = [Item(parse_mr("name[Łódź Inn]"), ("Łódź Inn is a place.",))]
    assert score_items(items, ["Łódź Inn is a place."], domain, meteor=False).slot_error_rate == 0
