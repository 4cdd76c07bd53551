"""The judge that asks a model: with a scripted one, a tiny one, and the real one if it is here."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import torch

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


def test_one_mention_cannot_state_two_facts_unasked():
    mr = parse_mr("name[Ada], born in[Lune], died in[Lune]")
    assert scripted(mr, "Ada was born in Lune.", died=UNSURE)[0].missing == ["died in"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A folder with a DeBERTa of random weights."""
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification
    from transformers import PreTrainedTokenizerFast as Fast

    folder = tmp_path_factory.mktemp("nli")
    splitter = Tokenizer(models.WordLevel({word: n for n, word in enumerate("_?abcd")}, "?"))
    splitter.pre_tokenizer = pre_tokenizers.Whitespace()
    Fast(tokenizer_object=splitter, pad_token="_").save_pretrained(folder)
    torch.manual_seed(1)
    config = DebertaV2Config(
        **{"vocab_size": 6, "hidden_size": 16, "intermediate_size": 16, "pooler_hidden_size": 16},
        **{"num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.5},
        **{"relative_attention": True, "position_buckets": 256, "pos_att_type": ["p2c", "c2p"]},
        **{"share_att_key": True, "position_biased_input": False, "norm_rel_ebd": "layer_norm"},
        id2label=dict(enumerate(["neutral", "contradiction", "entailment"])),
    )
    DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("repeats", [1, 20, 60])
def test_scores_are_those_of_transformers_whatever_else_is_asked(tiny, repeats, monkeypatch):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    pair = "a b c d " * repeats, "b a d " * min(repeats, 30)
    inputs = AutoTokenizer.from_pretrained(tiny)(*pair, return_tensors="pt")
    _, no, yes = AutoModelForSequenceClassification.from_pretrained(tiny)(**inputs)[0][0].softmax(0)
    model = inference.load_model(tiny)
    assert model._quick
    for quick in (model._quick, None):  # other architectures go through transformers
        monkeypatch.setattr(model, "_quick", quick)
        found = model([("c", "d"), pair, ("a " * 9, "b")])[1]
        assert found == pytest.approx((yes.item(), no.item()), abs=1e-4)


def test_what_exceeds_the_window_is_read_in_parts(tiny, monkeypatch):
    def scores(_, pairs):
        assert max(len(f"{premise} {claim}".split()) for premise, claim in pairs) <= 512
        follows = [set(claim.split()) <= set(premise.split()) for premise, claim in pairs]
        return {pair: (float(it), 0.0) for pair, it in zip(pairs, follows, strict=True)}

    monkeypatch.setattr(inference._Model, "_scores", scores)
    long = "a " * 2000
    found = inference.load_model(tiny)(
        [(long + "b", "b"), (long, "b"), ("a", long + "b"), ("a", long)]
    )
    assert [entailed for entailed, _ in found] == [1, 0, 0, 1]


def test_without_the_model_the_message_names_the_other_judge(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), inference.MODEL_VARIABLE: ""}
    command = [sys.executable, "-m", "mr2text", "check", "name[Umber]", "Umber."]
    done = subprocess.run(command, env=os.environ | offline, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--judge words" in done.stderr and "Traceback" not in done.stderr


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
