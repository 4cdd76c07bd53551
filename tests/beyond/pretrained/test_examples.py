"""The judges that choose among a pretrained model's drafts. All texts are synthetic."""

import pytest

from mr2text.beyond.checking.inference import Inference, entailment_model, model_name
from mr2text.beyond.pretrained.judging.examples import examples_judge
from mr2text.beyond.pretrained.judging.strict import strict_judge
from mr2text.data import Example, parse_mr
from mr2text.data.hub import model_folder

TOWNS, EXTRAS = ["Alby", "Skarn", "Ostby"], ["cellar", "lift", "porch", "shed"]
MR = "name[9 Garden Row], town[Alby], bedrooms[2], bathrooms[2], garden[no], "
MR += "extra[cellar], price[£89,000]"
RIGHT = (
    "9 Garden Row in Alby has two bedrooms, two bathrooms and a cellar, but no garden. "
    "It is for sale at £89,000."
)


@pytest.fixture(scope="module")
def judge():
    examples = []
    for n in range(12):
        town, extra, garden = TOWNS[n % 3], EXTRAS[n % 4], ["no", "yes"][n % 2]
        mr = (
            f"name[{n + 20} Elm Way], town[{town}], bedrooms[3], bathrooms[2], garden[{garden}], "
            f"extra[{extra}], price[£{n + 1}50,000], code[Q{n}x]"
        )
        text = (
            f"{n + 20} Elm Way in {town} has three bedrooms, two bathrooms, a {extra} and "
            f"{['no', 'a'][n % 2]} garden. It is for sale at £{n + 1}50,000."
        )
        examples.append(Example(parse_mr(mr), text))
    return examples_judge(examples)


def test_a_right_text_passes_though_its_street_is_called_garden(judge):
    assert judge(parse_mr(MR), RIGHT).ok


def test_a_slot_that_no_example_states_is_not_required(judge):
    assert judge(parse_mr(MR + ", code[Q99x]"), RIGHT).ok


@pytest.mark.parametrize(
    ("old", "new", "missing", "marked"),
    [
        ("£89,000", "£849,000", ["price"], "£849,000"),
        ("a cellar", "a cellar, a cellar", [], "cellar"),
        ("but no garden", "and a garden", [], "garden"),
        (", but no garden", "", ["garden"], ""),
        (", two bathrooms", "", ["bathrooms"], ""),
        ("a cellar", "a cellar and a lift", [], "lift"),
        ("a cellar", "no cellar", [], "no cellar"),
        ("in Alby", "in Skarn", ["town"], "Skarn"),
        ("It is", "It is charming, and", [], "charming"),
        ("two bathrooms", "two bathrooms, a bathroom", [], "bathroom"),
    ],
)
def test_each_kind_of_fault_is_found(judge, old, new, missing, marked):
    found = judge(parse_mr(MR), RIGHT.replace(old, new))
    assert found.missing == missing
    assert marked in " ".join(each.text for each in found.unsupported)
    assert bool(marked) == bool(found.unsupported)


def test_numbers_must_be_beside_their_own_nouns(judge):
    mr = parse_mr(MR.replace("bathrooms[2]", "bathrooms[5]"))
    assert judge(mr, RIGHT.replace("two bathrooms", "five bathrooms")).ok
    assert not judge(mr, RIGHT.replace("two bedrooms", "five bedrooms")).ok


def test_a_plural_takes_no_article(judge):
    mr = parse_mr(MR.replace("cellar", "stables"))
    assert judge(mr, RIGHT.replace("a cellar", "stables")).ok
    assert not judge(mr, RIGHT.replace("cellar", "stables")).ok


@pytest.mark.parametrize(
    ("slot", "denial"),
    [
        ("stock", "Nib is out of stock."),
        ("sugar", "Nib is sugar-free."),
        ("pets", "At Nib, pets are not allowed."),
        ("Mac", "Nib is not for Linux, Xbox or Mac."),
    ],
)
def test_the_ways_to_say_no(slot, denial):
    judge = examples_judge([Example(parse_mr(f"name[Nib], {slot}[no]"), denial)] * 2)
    assert judge(parse_mr(f"name[Nib], {slot}[no]"), denial).ok
    assert not judge(parse_mr(f"name[Nib], {slot}[yes]"), denial).ok


def test_a_values_other_words_are_learnt_and_state_no_other_value():
    rows = [("solo", "single-player"), ("team", "team")] * 3
    judge = examples_judge(
        [
            Example(parse_mr(f"name[G{n}], mode[{v}]"), f"G{n} is {w}.")
            for n, (v, w) in enumerate(rows)
        ]
    )
    assert judge(parse_mr("name[Orb], mode[solo]"), "Orb is single-player.").ok
    assert not judge(parse_mr("name[Orb], mode[team]"), "Orb is team, single-player.").ok


FILM = parse_mr("Rain Day | composer | Ada Brook; Rain Day | country | Norland")


@pytest.mark.parametrize(
    "text",
    [
        "Rain Day, from Norland, has music by A. Brook.",
        "Rain Day is the composer of Ada Brook, from Norland.",
        "Rain Day, from Norland, has music by Ada Brook, of 1971.",
        "Rain Day, from Norland, has music by Ada Brook and Rain Day.",
        "Rain Day, from Norland, has music by Ada Brook. It is from Norland.",
    ],
)
def test_the_strict_judge_asks_no_model_about_a_text_that_fails_on_its_words(text):
    assert not strict_judge(lambda pairs: pytest.fail("it asked"))(FILM, text).ok


def test_the_strict_judge_marks_a_value_in_the_wrong_role():
    def infer(pairs):
        doubted = ("stars" in premise and "composer" in claim for premise, claim in pairs)
        return [Inference(0.6 if each else 0.99, 0.0) for each in doubted]

    judge = strict_judge(infer)
    assert judge(FILM, "Rain Day, from Norland, has Ada Brook as its composer.").ok
    [fault] = judge(FILM, "Rain Day, from Norland, stars Ada Brook.").unsupported
    assert fault.text == "Ada Brook"


@pytest.mark.parametrize(
    ("mr", "text"),
    [
        ("Lom | language | Old Norse; Lom | script | Norse", "The script of Lom is Old Norse."),
        ("Eine Robbe Singt | composer | Ada Brook", "Ada Brook composed A Robbe Singt."),
    ],
)
def test_the_strict_judge_takes_no_part_of_a_name_for_the_whole(mr, text):
    assert not strict_judge(lambda pairs: pytest.fail("it asked"))(parse_mr(mr), text).ok


def test_words_inside_another_value_state_nothing():
    rows = [("Indian", "curry"), ("Thai", "Thai food"), ("Indian", "curry")]
    examples = [
        Example(
            parse_mr(f"name[Nib], food[{food}], near[The Mill]"), f"Nib has {said} by The Mill."
        )
        for food, said in rows
    ]
    judge, mr = (
        examples_judge(examples),
        parse_mr("name[Nib], food[Indian], near[Indian Curry Hut]"),
    )
    assert judge(mr, "Nib is by Indian Curry Hut.").missing == ["food"]
    assert judge(mr, "Nib has curry by Indian Curry Hut.").ok


def test_the_strict_judge_takes_a_place_for_a_city():
    if not model_folder(model_name(), download=False):
        pytest.skip("needs the entailment model: run `make model`")
    judge = strict_judge(entailment_model("cpu"))
    assert judge(parse_mr("name[Aria], type[pub], city[Leeds]"), "Aria is a pub in Leeds.").ok
    assert not judge(FILM, "Rain Day, from Norland, stars Ada Brook.").ok


def test_a_no_is_not_required_if_the_examples_state_only_a_yes():
    rows = [("yes", "It has a lift."), ("no", "")] * 5
    judge = examples_judge(
        [Example(parse_mr(f"name[Nib], lift[{v}]"), f"Nib is here. {text}") for v, text in rows]
    )
    assert judge(parse_mr("name[Orb], lift[no]"), "Orb is here.").ok
    assert not judge(parse_mr("name[Orb], lift[no]"), "Orb is here. It has a lift.").ok
    assert judge(parse_mr("name[Orb], lift[yes]"), "Orb is here.").missing == ["lift"]


@pytest.fixture(scope="module")
def parcels():
    rows = [
        ("more than 5 kg", "over 5 kg"),
        ("less than 2 kg", "under 2 kg"),
        ("3 kg", "three kilos"),
    ]
    return examples_judge(
        [
            Example(parse_mr(f"name[Nib], weight[{weight}]"), f"Nib weighs {said}.")
            for weight, said in rows * 3
        ]
    )


@pytest.mark.parametrize(
    ("weight", "said", "ok"),
    [
        ("more than 9 kg", "more than 9 kg", True),
        ("more than 9 kg", "over 9 kg", True),
        ("more than 9 kg", "9 kg", False),
        ("less than 4 kg", "under 4 kg", True),
        ("less than 4 kg", "4 kg", False),
        ("at least 7 kg", "7 kg", False),
        ("9 kg", "9 kg", True),
    ],
)
def test_a_figure_keeps_its_bound(parcels, weight, said, ok):
    assert parcels(parse_mr(f"name[Orb], weight[{weight}]"), f"Orb weighs {said}.").ok == ok


def test_a_figure_without_a_bound_may_be_another_facts():
    mr = "name[Nib], load[more than {0} kg], weight[{0} kg]"
    text = "Nib weighs {0} kg, and its load is over {0} kg."
    judge = examples_judge([Example(parse_mr(mr.format(n)), text.format(n)) for n in (2, 3, 4)])
    assert not judge(parse_mr(mr.format(8)), text.format(8)).unsupported


def test_a_value_that_the_examples_use_loosely_is_still_an_addition(domain):
    mr, text = "name[{}], eatType[pub], food[Italian]", "{} is a pub. It is an Italian restaurant."
    examples = [Example(parse_mr(mr.format(name)), text.format(name)) for name in ("Nib", "Orb")]
    judge, umber = examples_judge(examples, domain), parse_mr(mr.format("Umber"))
    assert judge(umber, "Umber is an Italian pub.").ok
    assert [each.text for each in judge(umber, text.format("Umber")).unsupported] == ["restaurant"]


@pytest.mark.parametrize(("end", "ok"), [(".", False), ("", True)])
def test_a_text_must_end_its_sentence_if_the_examples_do(end, ok):
    rows = [Example(parse_mr(f"name[Nib], town[{it}]"), f"Nib is in {it}{end}") for it in TOWNS]
    judge, mr = examples_judge(rows), parse_mr("name[Orb], town[Alby]")
    assert judge(mr, "Orb is in Alby").ok == ok
    assert judge(mr, "Orb is in Alby.").ok
