"""The planner and realiser. All the people are invented."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
import torch

import mr2text
from mr2text.beyond.biography.domain import WORDLESS
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.cli import main
from mr2text.data import InputError, parse_mr
from mr2text.models import runs
from mr2text.neural import Architecture, new_network, pad
from mr2text.planner.chain import Planner


@pytest.fixture(scope="module")
def people():
    return mr2text.load("wikiperson")


def test_every_plan_ends_and_holds_each_value_once(people):
    rng = random.Random(1)
    seen = [s for s in people.planners["paper"].followers() if s not in ("Name_ID", "<end>")]
    for planner in (people.planners["paper"], Planner()):
        for _ in range(300):
            slots = rng.choices([*seen, "unseen", "also unseen"], k=rng.randint(0, 15))
            plan = planner.plan(slots, "Name_ID")
            taken = [slot for sentence in plan for slot in sentence if slot != "Name_ID"]
            assert Counter(taken) == Counter(slots)
            assert 1 <= len(plan) <= max(1, len(slots))
            assert all(sentence and sentence.count("Name_ID") <= 1 for sentence in plan)


def test_the_planner_uses_two_slots_and_backs_off_to_one():
    planner = Planner()
    for text in ([["N", "a", "b"]], [["N", "a", "b"]], [["x", "a", "c"]] * 3):
        planner.learn(text)
    assert planner.plan(["c", "b", "a"], "N")[0] == ("N", "a", "b")
    steps = list(planner.steps(["c", "a"], "N"))
    assert [(step.slot, step.context) for step in steps[1:3]] == [
        ("a", ("<start>", "N")),
        ("c", ("a",)),
    ]
    assert (
        Planner.from_json(json.loads(json.dumps(planner.to_json()))).to_json() == planner.to_json()
    )


def test_without_attention_the_decoder_starts_from_the_encoders_last_state():
    sizes = Architecture(encoder="forward", embedding=8, decoder_cells=8)
    network = new_network(sizes, [(("a", "b", "c"), ("x",))]).eval()
    memory = network.encode(pad([[4, 5], [4, 5, 6]]))
    state = None
    for token in network.embed(torch.tensor([[4], [5]])):
        state = network.encoder.cell(token, state)
    for ours, theirs in zip(network.decoder.start(memory).layers[0], state, strict=True):
        assert torch.allclose(ours[0], theirs[0], atol=1e-6)
    assert not any("attention" in name for name, _ in network.named_parameters())


@pytest.mark.parametrize(
    ("record", "parts"),
    [
        ({}, ["Ada Quill is a person."]),
        ({"occupation": "Actor", "spouse": "Kai"}, ["is an actor who married Kai."]),
        ({"occupation": "Poet", "place of death": "Lune"}, ["was a poet", "died in Lune"]),
        ({"occupation": "Poet", "date of birth": "1801"}, ["was a poet"]),
        ({"date of birth": "1950", "date of death": "4 May 1990"}, ["in 1950", "on 4 May 1990"]),
        ({"citizenship": "Poland", "occupation": "Politician"}, ["a Polish politician"]),
        ({"citizenship": "Papal States", "occupation": "Poet"}, ["citizen of the Papal States"]),
        (
            {"citizenship": "United States", "sport": "Football", "team": "A FC"},
            ["is a footballer"],
        ),
        (
            {"sport": "Baseball", "team": ["A FC", "B FC (1950)", "Lune Owls"]},
            ["baseball player", "A FC, B FC and the Lune Owls."],
        ),
        ({"sport": "Chess", "occupation": "Chess player"}, ["Ada Quill is a chess player.$"]),
        (
            {"sport": "Rugby union", "occupation": "Referee"},
            ["referee who has been involved in rugby union"],
        ),
        ({"gender": "female", "father": "Kai Moor"}, ["the daughter of Kai Moor"]),
        (
            {"gender": "male", "shoe size": 44, "hobbies": ["chess", "tea"]},
            ["size is 44", "His hobbies include chess and tea"],
        ),
        ({"founder of": "Lune Ltd."}, ['lists Lune Ltd. under "founder of".']),
        ({"instance of": "Human", "given name": "Ada", "height": None}, ["is a person.$"]),
    ],
)
def test_the_record_decides_the_wording(people, record, parts):
    result = people.generate({"name": "Ada Quill (poet)"} | record)
    assert [part for part in parts if part not in result.text + "$"] == []
    assert (result.errors, result.objections) == (0, [])


def test_forty_teams_make_one_list(people):
    teams = [f"FC Lune {number}" for number in range(40)]
    record = {"name": "Ada Quill", "member of sports team": teams}
    assert people.generate(record).text.endswith(f"for {', '.join(teams[:-1])} and {teams[-1]}.")
    assert teams[0] in people.generate(record, method="paper").text


def test_any_record_gets_all_its_values(people):
    rng, slots = random.Random(2), [*people.domain.slots, "pet", "rank (chess)", "known for"]
    words = [
        "Lune",
        "Oak Hall",
        "<b>x</b> $a_b$",
        "St. Ives Jr.",
        "7",
        "a",
        "He",
        "[sport]",
        "É & Ø",
    ]
    for _ in range(150):
        record = {slot: rng.sample(words, rng.randint(1, 3)) for slot in rng.sample(slots[1:], 4)}
        result = people.generate({"Name_ID": "Ada Quill"} | record)
        silent = {"sex or gender", "instance of", "given name", "family name"}
        values = (value for slot in set(record) - silent for value in record[slot])
        assert all(value.lower() in result.text.lower() for value in values)
        assert parse_mr(result.to_json()["mr"]) == result.mr


@pytest.mark.parametrize("traits", [{}, {"gender": "female", "date of death": "1990"}])
def test_every_known_slot_has_a_sentence_that_the_checker_passes(people, traits):
    for slot in list(people.domain.slots)[1:]:
        result = people.generate({"name": "Ada Quill"} | traits | {slot: "Lune"})
        afresh = mr2text.align(people.domain, result.mr, result.text)
        assert (afresh.errors, objections(people.domain, afresh)) == (0, []), result.text
        wordless = people.domain.relation(slot).kind in WORDLESS
        assert wordless or "lune" in result.text.lower(), result.text


def test_a_wrong_template_is_never_used(people):
    swapped = people.with_realiser(lambda source: [("[Name_ID]", "died", "in", source[0], ".")])
    result = swapped.generate({"name": "Ada Quill", "place of birth": "Lune"})
    assert (result.text, result.plain) == ("Ada Quill was born in Lune.", ["place of birth"])
    right = people.with_realiser(
        lambda source: [("[Name_ID]", "was", "born", "in", source[0], ".")]
    )
    assert right.generate(result.mr).plain == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name_ID: Ada\n\noccupation: Poet\nsport: Chess\n", "line 3: the record has no name"),
        ("Name_ID: Ada\noccupation Poet\n", "line 2: 'occupation Poet' is not"),
        ('{"Name_ID": "Ada"}\n{"sport": "Chess"}\n', "row 2: the record has no name"),
        ('{"Name_ID": "Ada"}\n{"Name_ID": \n', "line 2: malformed JSON"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(tmp_path, capsys, content, message):
    (path := tmp_path / "people.txt").write_text(content)
    assert main(["generate", "wikiperson", "--input", str(path)]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert message in err


def test_the_planner_trains_on_any_corpus(tmp_path, tiny_profile, monkeypatch):
    recipe = tiny_profile["lstm"]
    monkeypatch.setattr(runs, "cpu_count", lambda: 1)
    plain = replace(recipe, sizes=replace(recipe.sizes, encoder="forward"))
    profile = {"paper": plain, "faithful": recipe}
    mr2text.train("sample", tmp_path, system="planner", profile=profile, device="cpu")
    model, mr = mr2text.load(tmp_path), "name[Zoë], eatType[pub], food[Thai], familyFriendly[no]"
    text = model.generate(mr).text
    assert mr2text.align("e2e", mr, text).errors == 0
    assert all(word in text for word in ("Zoë", "pub", "Thai"))
    assert any(sentence.realised for sentence in model.generate(mr).plan)
    planned = [slot for each in model.generate(mr, method="paper").plan for slot in each.plan]
    assert sorted(set(planned) - {"name"}) == ["eatType", "familyFriendly", "food"]


def test_slug2slug_refuses_people(tmp_path):
    (path := tmp_path / "rows.csv").write_text(
        "name,sport,text\nAda,Chess,Ada is a chess player.\n"
    )
    with pytest.raises(InputError, match="--system planner"):
        mr2text.train(path, tmp_path / "model", system="slug2slug", domain="wikiperson")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_the_realisers_train_and_write_on_a_gpu(tmp_path):
    mr2text.train("sample", tmp_path, system="planner", device="cuda")
    model, mr = mr2text.load(tmp_path, device="cuda"), "name[Zoë], eatType[pub], food[Thai]"
    assert model.generate(mr).errors == 0
    assert "Zoë" in model.generate(mr, method="paper").text
