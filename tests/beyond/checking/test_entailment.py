"""The judge that asks a model: with a scripted one, and the real one if it is here."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import mr2text
from mr2text.beyond.checking import inference
from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.inference import entailment_model
from mr2text.data import parse_mr

PUB = parse_mr("name[Umber], eatType[pub], priceRange[cheap], near[Alder Bridge]")
YES, UNSURE, NO = (0.99, 0.0), (0.01, 0.0), (0.0, 0.99)


def scripted(mr, text, **answers):
    """The check, and the questions. An answer is chosen by a word of the hypothesis."""
    asked = []

    def infer(pairs):
        asked.extend(pairs)
        return [next((a for word, a in answers.items() if word in h), YES) for _, h in pairs]

    check = entailment_judge(infer=infer)(mr, text)
    return check, [each.text for each in check.unsupported], asked


def test_a_paraphrase_stands_or_falls_by_the_model():
    text = "Umber is a pub near Alder Bridge. It suits thin wallets."
    check, _, asked = scripted(PUB, text)
    assert check.ok
    assert ("Umber suits thin wallets.", "The price range of Umber is cheap.") in asked
    check, marked, _ = scripted(PUB, text, wallets=UNSURE, price=UNSURE)
    assert (check.missing, marked) == (["priceRange"], ["suits thin wallets"])
    assert check.coverage < 0.8 and check.support < 0.7


def test_a_contradicted_clause_is_marked_whole_and_alone():
    _, marked, _ = scripted(PUB, "Alder Bridge is a pub near Umber, and it is cheap.", near=NO)
    assert marked == ["Alder Bridge is a pub near Umber"]


def test_the_model_cannot_excuse_a_figure():
    _, marked, asked = scripted(PUB, "Umber is a cheap pub. It is 300 from Alder Bridge.")
    assert marked == ["300"]
    assert not any("300" in hypothesis for _, hypothesis in asked)


def test_the_model_is_told_who_is_meant_and_what_the_act_is():
    mr = parse_mr("recommend(name[Umber (inn)], priceRange[low])")
    _, _, asked = scripted(mr, "We recommend Umber. Luckily, it suits thin wallets.")
    assert asked[0][0].endswith("We recommend Umber (inn).")
    assert asked[1][1] == "Luckily, Umber suits thin wallets."


def test_a_reworded_fact_accounts_for_strange_words():
    text, lukewarm = "Umber is an inexpensive pub near Alder Bridge.", (0.1, 0.0)
    assert scripted(PUB, text, inexpensive=lukewarm)[0].ok
    assert scripted(PUB, text, inexpensive=lukewarm, price=UNSURE)[1] == ["inexpensive"]


def test_the_model_is_shown_only_what_a_clause_is_about_in_the_texts_spelling():
    record = {
        "name": "Summit",
        "size": {"weight_g": 1850},
        "price": {"amount": 22, "currency": "GBP"},
    }
    _, marked, asked = scripted(parse_mr(record), "Summit weighs 1.85 kg.")
    assert (marked, asked) == (
        [],
        [("The name is Summit. The size weight is 1.85 kg.", "Summit weighs 1.85 kg.")],
    )


def test_the_questions_do_not_grow_with_the_square_of_the_facts():
    def words_asked(n):
        mr = parse_mr({"triples": [["Umber", "dish", f"pie{'s' * i} soup"] for i in range(n)]})
        text = " ".join(f"It sells tarts of kind {'z' * i}q." for i in range(n))
        return sum(len(f"{a} {b}".split()) for a, b in scripted(mr, text)[2])

    assert words_asked(120) <= 12 * words_asked(12)


def test_one_mention_cannot_state_two_facts_unasked():
    mr = parse_mr("name[Ada], born in[Lune], died in[Lune]")
    assert scripted(mr, "Ada was born in Lune.", died=UNSURE)[0].missing == ["died in"]


@pytest.fixture
def real_model():
    if not inference.model_folder(inference.model_name(), download=False):
        pytest.skip("needs the entailment model: run `make model`")


def test_the_real_model_on_two_records(real_model):
    path = Path(__file__).parents[3] / "notebooks" / "data" / "pairs_tuning.toml"
    for record in tomllib.loads(path.read_text(encoding="utf-8"))["records"][2:6:2]:
        del record["domain"]
        mr = record.pop("mr")
        passed = [kind for kind, text in record.items() if mr2text.check(mr, text).ok]
        assert passed == ["plain", "paraphrase"], mr


def test_the_real_model_gives_the_answers_that_the_notebook_replays(real_model):
    path = Path(__file__).parents[3] / "results" / "compact" / "check_answers.json"
    rows = json.loads(path.read_bytes())["rows"]
    found = entailment_model()([(row["premise"], row["hypothesis"]) for row in rows])
    for row, answer in zip(rows, found, strict=True):
        assert answer == pytest.approx((row["entailed"], row["contradicted"]), abs=1e-3)


def test_the_real_model_on_fluent_texts(real_model):
    path = Path(__file__).parents[3] / "notebooks" / "data" / "fluent.jsonl"
    for row in map(json.loads, path.read_bytes().splitlines()):
        check = mr2text.check(row["mr"], row["text"])
        assert check.missing == re.findall("missing: (.*)", row["right"]), row
        assert bool(check.unsupported) == row["right"].startswith("unsupported"), row


def test_the_real_model_finds_a_fact_in_data_beyond_its_window(real_model):
    mr = (
        {"name": "Umber"} | {f"shelf {n}": f"jar {n}" for n in range(100, 140)} | {"price": "cheap"}
    )
    check = mr2text.check(mr, "Umber is inexpensive.")
    assert not check.unsupported
    assert "price" not in check.missing and "shelf 100" in check.missing


def test_the_real_model_finds_every_reworded_fact_of_a_wide_record(real_model):
    record = {"name": "Umber", "price": "cheap", "size": "tiny", "age": "ancient", "noise": "quiet"}
    record |= {"town": "Alby", "county": "Kent", "owner": "Ida Moss"}
    text = "Umber is inexpensive, very small, very old and silent. Its owner is Ida Moss."
    assert mr2text.check(record, f"{text} It is in Alby, Kent.").missing == []


def test_the_real_model_refuses_a_new_thing_in_a_nested_record(real_model):
    record = {"guest": "Ida Moss", "booking": {"room": "double", "nights": 2}}
    texts = (
        f"Ida Moss has booked a double room{it} for two nights." for it in ("", " with a sauna")
    )
    found = [[each.text for each in mr2text.check(record, text).unsupported] for text in texts]
    assert found == [[], ["sauna"]]


def test_the_real_model_on_the_records_that_people_bring(real_model):
    """Every fourth of them. Notebook 16 has the figure for all."""
    path = Path(__file__).parents[3] / "notebooks" / "data" / "record_cases.jsonl"
    rows = [json.loads(line) for line in path.read_bytes().splitlines()[::4]]
    checks = (mr2text.check(r["mr"], r["text"], allow=["missing", "opinion"]) for r in rows)
    assert sum(
        each.ok == row["faithful"] for each, row in zip(checks, rows, strict=True)
    ) >= 0.85 * len(rows)
