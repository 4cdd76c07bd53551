import json
import shutil
import socket
from types import SimpleNamespace

import pandas as pd
import pytest
import torch
from safetensors.torch import save_file

import mr2text
from mr2text import InputError
from mr2text.beyond.pretrained import lora
from mr2text.beyond.pretrained.lora import Tuning
from mr2text.beyond.pretrained.model import PretrainedModel
from mr2text.cli import main
from mr2text.data import parse_mr
from mr2text.models import pretrained
from mr2text.models.folder import UNFINISHED, file_hash
from mr2text.models.slug2slug import Model

BRIEF = Tuning(rank=2, least_tokens=3000, most_tokens=3000)
ZOE = "fee[£90], name[Zoë Tŷ], species[ferret], vaccinated[no]"


@pytest.fixture(scope="module", autouse=True)
def short_trial():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pretrained, "_TRIED", 2)
        yield


@pytest.fixture(scope="module")
def train(pets, tiny_base):
    def run(out, corpus=pets, **options):
        options = {"base": str(tiny_base), "profile": BRIEF, "device": "cpu"} | options
        return mr2text.train(corpus, out, system="pretrained", **options)

    return run


@pytest.fixture(scope="module")
def folder(train, tmp_path_factory):
    train(out := tmp_path_factory.mktemp("tuned") / "model")
    return out


def test_the_folder_holds_the_adapter_and_names_its_base(folder, tiny_base):
    index = json.loads((folder / "model.json").read_bytes())
    assert (index["format"], index["system"]) == (1, "pretrained")
    assert set(index["files"]) == {"adapter.safetensors", "tuned.json"}
    assert json.loads((folder / "tuned.json").read_bytes())["record"]["base"] == str(tiny_base)
    assert "24 rows" in (folder / "card.md").read_text("utf-8")


def test_it_opens_offline_and_even_a_useless_network_gives_a_true_text(folder, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    result = mr2text.load(folder).generate(ZOE)
    assert result.text == (
        "The species of Zoë Tŷ is ferret. Zoë Tŷ is not vaccinated. The fee of Zoë Tŷ is £90."
    )
    assert result.plain == ["species", "vaccinated", "fee"]
    assert (result.mr, result.errors, result.objections) == (parse_mr(ZOE), 0, [])


def test_the_command_notes_plain_sentences(folder, capsys):
    assert main(["generate", str(folder), "NAME[Moss], Fee[£5]", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["mr"] == "name[Moss], fee[£5]"
    assert "item 1 has a plain sentence for fee" in err


def test_a_stopped_training_resumes_to_the_same_weights(train, folder, tmp_path, monkeypatch):
    save, steps = lora.save_checkpoint, []

    def stopping(*arguments):
        save(*arguments)
        steps.append(arguments[3].step)
        saved = torch.load(arguments[0])["network"]
        assert saved and all("lora_" in name for name in saved)
        if steps == [1, 2]:
            raise KeyboardInterrupt

    monkeypatch.setattr(lora, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(lora, "save_checkpoint", stopping)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "model")
    with pytest.raises(InputError, match="unfinished"):
        mr2text.load(tmp_path / "model")
    train(tmp_path / "model")
    assert steps == list(range(1, len(steps) + 1)) and len(steps) > 3
    weights = ((each / "adapter.safetensors").read_bytes() for each in (folder, tmp_path / "model"))
    assert len(set(weights)) == 1


def test_a_checkpoint_of_the_last_release_is_passed_over(train, folder, tmp_path, caplog):
    key = json.loads((folder / "tuned.json").read_bytes())["record"]["key"]
    (work := tmp_path / "model" / UNFINISHED).mkdir(parents=True)
    earlier = {"progress": torch.tensor([2.0, 1.0]), "0 weight": torch.ones(2, 16)}
    save_file(earlier, work / f"adapter-{key}.checkpoint")
    train(tmp_path / "model")
    assert "earlier release" in caplog.text and not work.exists()
    weights = ((each / "adapter.safetensors").read_bytes() for each in (folder, tmp_path / "model"))
    assert len(set(weights)) == 1


def test_the_same_command_reuses_the_adapter_and_another_seed_does_not(train, folder, tmp_path):
    shutil.copytree(folder, copy := tmp_path / "model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pretrained, "tune", lambda *_: pytest.fail("it tuned again"))
        train(copy)
    train(copy, seed=2)
    weights = ((each / "adapter.safetensors").read_bytes() for each in (folder, copy))
    assert len(set(weights)) == 2


def test_one_system_replaces_another_in_a_folder(train, model_folder, tmp_path, tiny_profile):
    shutil.copytree(model_folder, out := tmp_path / "model")
    assert isinstance(mr2text.load(out), Model)
    assert isinstance(train(out), PretrainedModel)
    assert [path.name for path in out.glob("*.safetensors")] == ["adapter.safetensors"]
    assert not (out / "domain.toml").exists()


def test_a_written_domain_is_kept_in_the_folder(train, tmp_path):
    model = train(tmp_path / "model", "sample")
    assert (tmp_path / "model" / "domain.toml").exists()
    mr = parse_mr("name[Umber], familyFriendly[yes]")
    assert model.judge(mr, "Umber is kid friendly.").alignment.missing == []


@pytest.mark.parametrize(
    "mr",
    [
        '{{"triples": [["Town {n}", "river", "Aune"], ["Aune", "length", "{n}0 km"]]}}',
        "inform(name[Town {n}], river[Aune]) & request(length[])",
    ],
)
def test_triples_and_several_acts_are_tuned_on_and_written(train, tmp_path, mr):
    rows = [{"mr": mr.format(n=n), "text": f"Town {n} is on the Aune."} for n in range(2, 12)]
    result = train(tmp_path / "model", pd.DataFrame(rows)).generate(mr.format(n=77))
    assert "Town 77" in result.text and "Aune" in result.text
    assert result.mr == parse_mr(mr.format(n=77))


@pytest.mark.parametrize(
    ("mr", "message"),
    [
        ("name[Moss], colur[red]", "unknown slot 'colur'; the nearest known: 'colour'"),
        ("request(name[Moss])", "unknown act"),
        (", ".join(["likes[hay]"] * 61), "61 facts; the limit is 60"),
        (", ".join([f"likes[{'x q ' * 70}]"] * 3), "tokens, and this model takes 512"),
    ],
)
def test_an_mr_that_it_cannot_take_is_refused_before_any_is_written(folder, mr, message):
    with pytest.raises(InputError, match=message):
        mr2text.load(folder).generate_all([ZOE, mr])


def test_bad_requests_to_train_are_refused_and_leave_nothing(train, pets, tiny_chat, tmp_path):
    nine = pd.read_csv(pets, dtype=str).head(9)
    for options, message in [
        ({"corpus": nine}, "9 rows are too few"),
        ({"base": str(tiny_chat)}, "not an encoder-decoder"),
        ({"base": str(tmp_path)}, "cannot load the model"),
        ({"profile": "paper"}, "only the compact profile"),
    ]:
        with pytest.raises(InputError, match=message):
            train(tmp_path / "model", **options)
        assert not (tmp_path / "model").exists()
    with pytest.raises(InputError, match="for --system pretrained"):
        mr2text.train(pets, tmp_path / "model", base="google/flan-t5-small")


def test_the_default_system_recommends_this_one_for_a_small_table(pets, tmp_path):
    with pytest.raises(InputError, match="--system pretrained"):
        mr2text.train(pets, tmp_path / "model")


def test_no_rows_were_held_out_of_a_small_table(folder, capsys):
    assert main(["generate", str(folder), "--split", "dev"]) == 2
    assert "too few MRs" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["adapter.safetensors", "tuned.json"])
def test_a_damaged_folder_is_named(folder, tmp_path, name):
    shutil.copytree(folder, copy := tmp_path / "model")
    (copy / name).write_bytes((copy / name).read_bytes()[:-9])
    with pytest.raises(InputError, match=f"{name} is cut short"):
        mr2text.load(copy)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"rank": 2', '"rank": 0', "tuning.rank"),
        ('"revision"', '"revison"', "revision"),
        ('"flags": []', '"flags": 3', "habits.flags"),
        ("{", "[", "Expecting"),
    ],
)
def test_an_edit_is_named_even_if_its_hash_was_mended(folder, tmp_path, old, new, message):
    shutil.copytree(folder, copy := tmp_path / "model")
    path, index = copy / "tuned.json", copy / "model.json"
    before = file_hash(path)
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    index.write_text(index.read_text().replace(before, file_hash(path)))
    with pytest.raises(InputError, match=f"tuned.json cannot be read.*{message}"):
        mr2text.load(copy)


def test_it_learns_from_the_rows_with_a_text_and_fills_the_others(train, pets, tmp_path):
    table = pd.read_csv(pets, dtype=str).head(13).rename(columns={"text": "blurb"})
    table.loc[11:, "blurb"] = None
    table.to_excel(source := tmp_path / "pets.xlsx", index=False)
    model = train(tmp_path / "model", source, ignore="fee", text_column="blurb")
    assert model.record["rows"] == 11 and "fee" not in model.slot_names
    out = tmp_path / "filled.xlsx"
    assert (
        main(["generate", str(tmp_path / "model"), "--input", str(source), "--out", str(out)]) == 0
    )
    filled = pd.read_excel(out)
    assert list(filled.blurb[:11]) == list(table.blurb[:11])
    assert all(row.name in row.blurb and "£" not in row.blurb for row in filled[11:].itertuples())


def test_nested_records_are_tuned_on_and_written(train, tmp_path):
    def record(n):
        return {"name": f"Inn {n}", "address": {"town": "Alby"}, "hours": {"sat": f"{n} hours"}}

    rows = [{"mr": json.dumps(record(n)), "text": f"Inn {n} is in Alby."} for n in range(2, 12)]
    result = train(tmp_path / "model", pd.DataFrame(rows)).generate(record(77))
    assert "Inn 77" in result.text and "Alby" in result.text
    assert result.mr == parse_mr(record(77)) and "address.town" in result.plain


def test_corrections_need_no_tuning_and_outlast_it(train, folder, tmp_path):
    shutil.copytree(folder, copy := tmp_path / "model")
    path = copy / "corrections.toml"
    path.write_text(mine := path.read_text("utf-8") + 'fee = "Pay {value} for {name}."\n', "utf-8")
    assert mr2text.load(copy).generate(ZOE).text.endswith("vaccinated. Pay £90 for Zoë Tŷ.")
    assert train(copy).corrections.sentences and path.read_text("utf-8") == mine


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("format = 2", "reads only `format = 1`"),
        ("format = 1\nban = [", "not valid TOML"),
        ('format = 1\nban = [" "]', "empty phrase"),
        ('format = 1\n[sentences]\nfea = "Pay {value}."', "unknown column 'fea'"),
        ('format = 1\n[sentences]\nfee = "It is free."', "said of every value"),
        ('format = 1\n[sentences]\nfee = "{value} {cost}."', "has {cost}"),
    ],
)
def test_a_faulty_correction_is_named(folder, tmp_path, content, message):
    shutil.copytree(folder, copy := tmp_path / "model")
    (copy / "corrections.toml").write_text(content)
    with pytest.raises(InputError, match=f"corrections.toml.*{message}"):
        mr2text.load(copy)


def test_a_row_of_too_many_facts_is_refused_in_tuning(train, tmp_path):
    rows = [{"mr": f"name[N{n}]", "text": f"N{n} is here."} for n in range(10)]
    rows[4]["mr"] = ", ".join(["likes[hay]"] * 61)
    with pytest.raises(InputError, match="61 facts; the limit is 60"):
        train(tmp_path / "model", pd.DataFrame(rows))


def test_the_card_counts_plain_sentences_and_has_no_control_characters(train, pets, tmp_path):
    table = pd.read_csv(pets, dtype=str).head(10)
    table["shelter"], table["text"] = "Paws\x1b[2J", table.text + "\x07"
    table.loc[0, "fee"] = "£1"
    train(tmp_path / "model", table)
    card, rows = ((tmp_path / "model" / n).read_text("utf-8") for n in ("card.md", "unaligned.txt"))
    assert "1 need a look" in card and "(needs a look: a plain sentence" in card and "Paws" in card
    assert rows and (card + rows).replace("\n", "").isprintable()


def test_the_lower_layers_of_the_encoder_are_left_alone():
    names = [f"{side}.block.{n}.lora_A" for side in ("encoder", "decoder") for n in range(4)]
    weights = {name: torch.zeros(1, requires_grad=True) for name in names}
    lora._leave_lower_layers(SimpleNamespace(named_parameters=weights.items), 0.5)
    assert [name for name in names if not weights[name].requires_grad] == names[:2]
