"""From a hundred rows of a spreadsheet to a model."""

import errno
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import mr2text
from mr2text.beyond.induction.completing import mended
from mr2text.data import InputError
from mr2text.models import folder as model_files
from mr2text.models import parse_domain, runs
from mr2text.models.own_corpus import read_splits
from mr2text.seams import Candidate
from mr2text.slug2slug.aligner.slots import aligner_judge

WALKS = Path(__file__).parents[2] / "notebooks" / "data" / "walks.csv"
FRAME = pd.read_csv(WALKS, sep=";", skiprows=2).head(100)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    mr2text.train(FRAME, folder := tmp_path_factory.mktemp("walks"), device="cpu")
    return folder


@pytest.fixture
def copy(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "Parallel", None)  # so any further training would fail
    return Path(shutil.copytree(trained, tmp_path / "walks"))


def test_a_hundred_rows_give_a_usable_model(trained):
    new = FRAME.drop(columns="Text").head(20).assign(Trail="Zoë's Mile", Region="Far Öse")
    results = list(mr2text.load(trained).generate_all(new))
    assert sum(result.errors for result in results) == 0
    assert sum(bool(result.plain) for result in results) <= 2
    assert all(result.text.startswith("Zoë's Mile is ") for result in results)


def test_what_no_example_had_is_copied_or_gets_a_plain_sentence(trained):
    model = mr2text.load(trained)
    wider = parse_domain(model.domain.source + '[slots.Surface]\nkind = "verbatim"')
    mr = "trail[Owl Gap], length[4], difficulty[icy], surface[gravel]"
    result = replace(model, domain=wider).generate(mr)
    assert "icy" in result.text
    assert result.text.endswith(". Its surface is gravel.")
    assert (result.errors, result.to_json()["plain"][-1]) == (0, "Surface")


def test_the_card_gives_scores_and_the_rows_that_were_not_aligned(trained):
    card = (trained / "card.md").read_text("utf-8")
    assert all(part in card for part in ("without WordNet", "held out by MR", "BLEU"))
    assert "row 43: no Dogs in" in (trained / "unaligned.txt").read_text("utf-8")


def test_no_mr_is_both_trained_on_and_held_out():
    splits = read_splits(pd.concat([FRAME, FRAME[FRAME.columns[::-1]]]), None, wordnet=False)
    assert 16 <= len(splits.dev) <= 24
    assert not {each.mr for each in splits.dev} & {each.mr for each in splits.train}


def test_an_edited_domain_is_never_overwritten_and_can_be_passed_back(copy):
    path = copy / "domain.toml"
    path.write_text(path.read_text("utf-8").replace('"tough"', '"tough", "steep"'), "utf-8")
    with pytest.raises(InputError, match="has been edited; pass it with --domain"):
        mr2text.train(FRAME, copy)
    model = mr2text.train(FRAME, copy, domain=path, device="cpu")
    assert mr2text.align(model.domain, "difficulty[hard]", "It is steep.").errors == 0


def test_a_full_disk_loses_no_finished_member(copy, monkeypatch):
    def full(path, content):
        path.unlink(missing_ok=True)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(model_files, "write_atomically", full)
        with pytest.raises(OSError, match="No space"):
            mr2text.train(FRAME, copy, device="cpu")
    assert (
        mr2text.train(FRAME, copy, device="cpu").generate("trail[Owl Gap], length[4]").errors == 0
    )


def test_outputs_in_slot_columns_are_joined_by_their_mrs():
    unique = FRAME.drop_duplicates(list(FRAME.columns[:-1]))
    assert mr2text.score(unique, unique[::-1], meteor=False).bleu == pytest.approx(1)


def test_a_false_sentence_gives_way_to_a_plain_one(trained):
    domain = mr2text.load(trained).domain
    wrong = mr2text.align(
        domain, "trail[Owl Gap], difficulty[easy]", "Owl Gap is a walk. It is hard."
    )
    best = mended(domain, aligner_judge(domain), wrong.mr, [Candidate("cnn", (), wrong, 1)])[0]
    assert (best.text, best.plain) == ("Owl Gap is a walk. Its difficulty is easy.", ["Difficulty"])
