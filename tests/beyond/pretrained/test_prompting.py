import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
import torch
from safetensors.torch import load_file

import mr2text
from mr2text import InputError
from mr2text.beyond.checking.inference import model_name
from mr2text.beyond.pretrained import prompts, spelling
from mr2text.beyond.pretrained.tidying import tidied
from mr2text.cli import main
from mr2text.data import parse_mr
from mr2text.data.hub import model_folder

TRIPLES = "Orvin | country | Norland; Norland | capital | Tŷ Gwyn"


@pytest.mark.parametrize("network", ["tiny_base", "tiny_chat"])
def test_either_kind_of_network_writes_from_a_folder(network, request, trusting):
    model = mr2text.load(f"hf:{request.getfixturevalue(network)}")
    result = model.generate(TRIPLES)
    assert result.text == "The country of Orvin is Norland. The capital of Norland is Tŷ Gwyn."
    assert model.generate(TRIPLES, method="paper").text


def test_a_pickle_is_never_opened(tiny_base, tmp_path, trusting):
    shutil.copytree(tiny_base, copy := tmp_path / "pickled")
    torch.save(load_file(copy / "model.safetensors"), copy / "pytorch_model.bin")
    (copy / "model.safetensors").unlink()
    with pytest.raises(InputError, match="safetensors"):
        mr2text.load(f"hf:{copy}")


def test_a_models_own_code_is_never_run(tiny_base, tmp_path, trusting):
    shutil.copytree(tiny_base, copy := tmp_path / "coded")
    config = json.loads((copy / "config.json").read_bytes())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (copy / "config.json").write_text(json.dumps(config))
    (copy / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="no code of its own"):
        mr2text.load(f"hf:{copy}")
    assert not (tmp_path / "ran").exists()


def test_a_model_that_only_continues_text_is_refused(tiny_chat, tmp_path, trusting):
    shutil.copytree(tiny_chat, copy := tmp_path / "bare", ignore=shutil.ignore_patterns("*.jinja"))
    with pytest.raises(InputError, match="neither an encoder-decoder nor a chat model"):
        mr2text.load(f"hf:{copy}")


@pytest.mark.parametrize("lost", ["tokenizer*", "tokenizer.json"])
@pytest.mark.parametrize("network", ["tiny_base", "tiny_chat"])
def test_a_folder_without_its_tokeniser_is_refused(network, lost, request, tmp_path, trusting):
    whole = request.getfixturevalue(network)
    shutil.copytree(whole, copy := tmp_path / "bare", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(InputError, match="bare has no tokeniser"):
        mr2text.load(f"hf:{copy}")


def test_a_real_model_copies_letters_that_its_tokeniser_lacks():
    name = "google/flan-t5-small"
    if not all(model_folder(each, download=False) for each in (name, model_name())):
        pytest.skip("needs hub models: run `make model`")
    result = mr2text.load(f"hf:{name}").generate("Tŷ Gwyn | location | Łódź")
    assert "Tŷ Gwyn" in result.text and "Łódź" in result.text
    assert (result.errors, result.objections, result.plain) == (0, [], [])


def test_yes_and_no_are_put_into_words():
    mr = parse_mr("name[Umber], garden[no], rooms[3], family friendly[yes], area[]")
    expected = "describe: name: Umber; has no garden; 3 rooms; is family friendly; area?"
    assert prompts.for_tuned(mr) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "Umber is a pub",
        '"Umber is a pub."',
        "Here is the paragraph:\n\n**Umber** is a\npub.",
        "Here is the paragraph: Umber is a pub.",
        "Sure! Here’s a short, fluent description of Umber: “Umber is a pub.”",
        "Certainly.\nHere is the rewritten text.\n\n> Umber is a pub.\n\nLet me know if it suits!",
        "**Paragraph:** Umber is a pub. I hope this helps.",
        "## Umber\nUmber is a pub.\n\nNote: every fact is stated.",
        "```\nUmber is a pub.\n```",
        "```Umber is a pub.```",
        "As asked.\n```text\nUmber is a pub.",
        "<paragraph>Umber is a pub.</paragraph>",
        '<answer><p class="a"><b>Umber</b> is a<br>pub.</p></answer>',
        '{"name": "Umber", "paragraph": "Umber is a pub."}',
        'Output: {"result": {"text": "Umber is a \\u0070ub",}}',
        '["Umber is a pub."]',
        "It is a pub, I think.</think>Umber is a pub.",
        "<think>It is a pub.</think>\nUmber is\x1b a\tpub.",
    ],
)
def test_a_reply_is_tidied_to_one_line(reply):
    assert tidied(reply) == "Umber is a pub."


@pytest.mark.parametrize(
    "text",
    [
        "Here is Halo: Reach, a game that opens at 9:30.",
        "Sure Start is for ages <5 and >2, in a <b> size.",
        '"Salt" is longer than "Moss".',
        "[REC] is a film. Hope Street shows it.",
        "Write to ann_lee@mail.org, or see 2*3.",
    ],
)
def test_tidying_leaves_a_texts_own_words(text):
    assert tidied(text) == text


@pytest.mark.parametrize("reply", ["<think>Umber is", "{'text': 3}", "```\n```"])
def test_a_wrapping_alone_is_no_text(reply):
    assert tidied(reply) == ""


@pytest.mark.parametrize("words", ["Tŷ Gwyn", "Ty and Tŷ", "東京, Marlow", "a <b> {c} Łódź's"])
def test_stand_ins_give_the_words_back(words):
    names = spelling.stand_ins(words, lambda word: word.isascii() and word.isalpha())
    hidden = spelling.disguised(words, names)
    assert hidden.isascii() and spelling.restored(hidden, names) == words


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        (
            "IPhone shop is a average third-person place.",
            "iPhone shop is an average third person place.",
        ),
        ("It is a African place.", "It is an African place."),
        ("Vitamin A average", "Vitamin A average"),
    ],
)
def test_values_come_out_as_typed(written, typed):
    mr = parse_mr("name[iPhone shop], rating[average], view[third person], style[African]")
    assert spelling.as_typed(mr, written) == typed


@pytest.mark.parametrize(
    "content",
    [
        "name,town\nUmber,Alby\n",
        "Pubs\n\nname;town\r\nUmber;Alby\r\n;\r\n",
        "id\tname\ttown\ttext\n7\tUmber\tAlby\tA pub.\n",
        "Pubs, 2026\nid,name,town,text\n7,Umber,Alby,A pub.\n",
        ",name,town\n0,Umber,Alby\n",
        'mr,note\n"name[Umber], town[Alby]",new\n',
        "name: Umber, town: Alby\n",
        "inform(name=Umber;town=Alby)\n",
        '{"name": "Umber", "town": "Alby"}\n',
    ],
)
def test_a_model_with_no_slots_takes_a_tables_own(content, tiny_base, tmp_path, capsys, trusting):
    (path := tmp_path / "rows.csv").write_text(content, "utf-8")
    assert main(["generate", f"hf:{tiny_base}", "--input", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mr"] == "name[Umber], town[Alby]"


def test_so_it_does_a_frames(tiny_base, trusting):
    frame = pd.DataFrame([{"name": "Umber", "town": "Alby"}])
    [result] = mr2text.load(f"hf:{tiny_base}").generate_all(frame)
    assert str(result.mr) == "name[Umber], town[Alby]"


def test_a_local_model_takes_a_nested_record(tiny_base, trusting):
    result = mr2text.load(f"hf:{tiny_base}").generate({"name": "Umber", "at": {"town": "Alby"}})
    assert "Alby" in result.text and result.plain == ["at.town"] and not result.missing


def test_lists_units_letters_and_addresses_reach_the_prompt_whole():
    row = {"name": "Ann", "mail": "ann_lee@mail.org", "months": "May; June", "vaccinated": "N"}
    mr = parse_mr(row | {"Fee (£)": "8", "Height (cm)": "60", "Floor (from street)": "3"})
    assert prompts.for_tuned(mr) == (
        "describe: name: Ann; mail: ann_lee@mail.org; months: May, June; is not vaccinated; "
        "fee: £8; height: 60 cm; floor (from street): 3"
    )
    assert "Ann, is not vaccinated" in prompts.for_instructed(mr)
    assert spelling.as_typed(mr, "Write to ann lee@mail.org.") == "Write to ann_lee@mail.org."


def test_a_released_folder_keeps_the_prompts_that_it_was_tuned_on(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "released" / "eb83bb7")
    mr = parse_mr({"name": "A_b", "likes": "hay; oats", "vaccinated": "N", "Fee (£)": "8"})
    expected = "describe: name: A b; likes: hay; oats; vaccinated: N; fee (£): 8"
    assert mr2text.load("tuned").writer.prompt(mr, True) == expected
