"""Inducing a domain from synthetic corpora whose rules are known."""

import random
from pathlib import Path

import pytest

import mr2text
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.beyond.induction.induce import induce_domain
from mr2text.data import MR, Example, InputError, Slot, load_split, parse_mr
from mr2text.evaluation import compare_with_cleaned
from mr2text.slug2slug.delex.lexicalising import relexicalise

WALKS = Path(__file__).parents[3] / "notebooks" / "data" / "walks.csv"


@pytest.fixture(scope="module")
def walks():
    return induce_domain(load_split(WALKS, "train"))


@pytest.fixture(scope="module")
def shops():
    """Two scales with the same grades, three yes/no slots, a note that no text states, two acts."""
    rng, examples = random.Random(1), []
    for number in range(600):
        slots, words = {"name": f"Shop{rng.choice('ABCDEFGH')}"}, []
        for scale in rng.sample(["price", "rating"], rng.randint(0, 2)):
            slots[scale] = rng.choice(["low", "high", "dont_care"])
            grade = slots[scale].replace("dont_care", "any")
            words.append(f"It has {grade} {scale}s.")
        for pay in rng.sample(["cash", "card", "coupon"], rng.randint(0, 3)):
            slots[f"takes_{pay}"] = rng.choice(["true", "false"])
            words.append(f"It {'takes' if slots[f'takes_{pay}'] == 'true' else 'takes no'} {pay}.")
        act = "recommend" if number % 4 == 0 else "inform"
        opening = f"{'I suggest' if act == 'recommend' else 'This is'} {slots['name']}."
        mr = MR(parse_mr(slots | {"note": f"n{number}"}).slots, act)
        examples.append(Example(mr, " ".join([opening, *words])))
    return induce_domain(examples)


def test_each_slot_gets_its_kind(walks, shops):
    kinds = {name: slot.kind for name, slot in walks.slots.items()}
    assert kinds == dict.fromkeys(["Trail", "Region", "Length"], "verbatim") | {
        "Difficulty": "categorical",
        "Sights": "categorical",
        "Dogs": "boolean",
    }
    assert [name for name, slot in walks.slots.items() if slot.separated] == ["Sights"]
    assert [name for name, slot in walks.slots.items() if slot.subject] == ["Trail"]
    assert [name for name, slot in shops.slots.items() if slot.silent] == ["note"]


@pytest.mark.parametrize(
    ("mr", "text", "verdict"),
    [
        ("Difficulty[hard], sights[Lake, forest]", "A tough walk by a tarn and some woods.", ""),
        ('{"sights": ["lake", "castle"], "dogs": false}', "A lake, no dogs.", "missing: Sights"),
        ("Difficulty[easy]", "A demanding walk.", "wrong: Difficulty"),
        ("Sights[lake, castle]", "It has a lake.", "missing: Sights"),
        ("Length[5]", "It is 5 km, in Eskmoor.", "added: Region"),
        ("Dogs[no]", "Dogs are not allowed.", ""),
        ("Dogs[Y]", "You cannot bring your dog.", "wrong: Dogs"),
        ("Difficulty[icy]", "An icy walk.", ""),
    ],
)
def test_paraphrases_lists_and_negations_are_learned(walks, mr, text, verdict):
    assert mr2text.align(walks, mr, text).verdict == (verdict or "no slot error found")


@pytest.mark.parametrize(
    ("mr", "text", "wrong"),
    [
        ("price[low], rating[high]", "Low prices and high ratings.", []),
        ("price[high], rating[low]", "Low prices and high ratings.", ["price", "rating"]),
        ("price[dont_care]", "It has any prices.", []),
        (
            "takes_cash[no], takes_card[no], takes_coupon[yes]",
            "No cash, card and coupon.",
            ["takes_coupon"],
        ),
        ("takes_cash[no], takes_card[yes]", "It takes no cash payment or a card.", ["takes_card"]),
        ("takes_cash[yes], takes_card[no]", "Cash and card are not taken.", ["takes_cash"]),
        ("takes_cash[no], takes_card[yes]", "No cash, but a card.", []),
    ],
)
def test_the_nearest_cue_decides_a_grade_and_a_negation_runs_over_a_list(shops, mr, text, wrong):
    found = mr2text.align(shops, mr, text)
    assert (sorted(found.wrong), found.errors) == (wrong, len(wrong))


def test_a_rarer_act_must_show_its_cue(shops):
    def against(text):
        return objections(shops, mr2text.align(shops, "recommend(name=Fig)", text))

    assert against("I suggest Fig.") == []
    assert against("This is Fig.") == ["nothing marks it as recommend"]


def test_any_names_and_values_give_a_file_that_accepts_them():
    rng = random.Random(2)
    for _ in range(25):

        def odd():
            return "a" + "".join(rng.choices("bC (|)\"'\\#=.,é_-+$\x7f", k=rng.randint(0, 6))) + "z"

        slots = {f"{odd()}{n}": [odd() for _ in range(rng.choice([1, 2, 30]))] for n in range(3)}
        examples = []
        for _ in range(70):
            mr = parse_mr({name: rng.choice(values) for name, values in slots.items()})
            words = (rng.choice([value, value, odd()]) for _, value in mr.slots)
            examples.append(Example(mr, " and ".join(words)))
        domain = induce_domain(examples)
        assert all(len(domain.check(each.mr).slots) == 3 for each in examples)


def test_too_few_rows_are_refused():
    with pytest.raises(InputError, match="29 rows are too few"):
        induce_domain([Example(MR((Slot("name", "a"),)), "A.")] * 29)


def test_induced_from_e2e_the_aligner_agrees_with_the_official_script(e2e_corpus, corpus_file):
    corpus_file("e2e-cleaned/devel-fixed.no-ol.csv")
    verdicts = compare_with_cleaned(induce_domain(load_split("e2e", "train")))
    agreed = sum(each.script == each.aligner for each in verdicts)
    ours = sum(each.aligner != "none" for each in verdicts)
    theirs = sum(each.script != "none" for each in verdicts)
    assert agreed / ours >= 0.8
    assert 2 * agreed / (ours + theirs) >= 0.7


def test_a_counted_noun_and_a_unit_agree_with_their_numbers():
    examples = [
        Example(
            parse_mr(
                {"name": f"Set{'ABCDE'[n % 5]}", "sockets": n % 7 + 1, "power": f"{n + 20} watt"}
            ),
            f"Set{'ABCDE'[n % 5]} has {n % 7 + 1} USB ports and uses {n + 20} watts.",
        )
        for n in range(60)
    ]
    domain = induce_domain(examples)
    mr = domain.check("name[Lumo], sockets[1], power[9 watt]")
    tokens = "slot_name has slot_sockets USB ports and uses slot_power .".split()
    assert relexicalise(domain, mr, tokens) == "Lumo has 1 USB port and uses 9 watts."


def test_wordnet_adds_synonyms_only_on_request(walks):
    try:
        richer = induce_domain(load_split(WALKS, "train"), wordnet=True)
    except InputError as error:
        pytest.skip(str(error))
    mr, text = "sights[castle]", "It passes a palace."
    assert (mr2text.align(walks, mr, text).errors, mr2text.align(richer, mr, text).errors) == (1, 0)
