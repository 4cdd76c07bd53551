import pytest

import mr2text
from mr2text.data import Example, InputError, load_split, parse_mr
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr
from mr2text.slug2slug.prepare.denoise import remove_unaligned
from mr2text.slug2slug.prepare.pairs import hold_out, training_pairs
from mr2text.slug2slug.prepare.split import split_utterance

MR = "name[Umber], eatType[pub], food[Thai], priceRange[cheap], area[riverside]"
TEXT = "There is a pub called Umber. Its Thai food is expensive. Do go. The river is close."


def test_denoising_removes_missing_and_wrong_slots():
    cleaned = remove_unaligned(mr2text.align("e2e", MR + ", near[Alder Bridge]", TEXT))
    assert str(cleaned.mr) == "name[Umber], eatType[pub], food[Thai], area[riverside]"


def test_splitting_follows_the_pronoun_rule_and_adds_the_position(domain):
    examples = split_utterance(domain, mr2text.align(domain, MR, TEXT))
    assert [(str(example.mr), example.text) for example in examples] == [
        ("name[Umber], eatType[pub], <position>[outer]", "There is a pub called Umber."),
        ("name[Umber], food[Thai], <position>[inner]", "Its Thai food is expensive."),
        ("area[riverside], <position>[inner]", "The river is close."),
    ]


def test_one_sentence_is_not_split_even_with_a_stop_in_its_name(domain):
    assert split_utterance(domain, mr2text.align(domain, "name[No. 7]", "No. 7 is here.")) == []


def test_pairs_are_delexicalised_and_true_cased(domain):
    examples = [Example(parse_mr("name[Umber], area[riverside]"), "In Soho I like Umber.")]
    assert training_pairs(domain, examples) == [
        (("slot_name",), ("in", "Soho", "I", "like", "slot_name", "."))
    ]
    assert training_pairs(domain, examples, denoise=False)[0][0] == ("slot_name", "area=riverside")


def test_an_unknown_slot_is_refused_by_its_row(domain, tmp_path):
    (path := tmp_path / "rows.csv").write_text("mr,ref\nname[a],A.\nnam[b],B.\n")
    with pytest.raises(InputError, match=r"rows\.csv, row 3: unknown slot 'nam'"):
        training_pairs(domain, load_split(path, "train"))


def test_held_out_inputs_are_never_trained_on(domain):
    examples = load_split("sample", "train")
    kept, held = hold_out(domain, examples, 0.2)
    inputs = [{tuple(delexicalise_mr(domain, e.mr)) for e in part} for part in (kept, held)]
    assert inputs[0].isdisjoint(inputs[1])
    assert len(kept) + len(held) == len(examples) and 0.1 < len(held) / len(examples) < 0.3
