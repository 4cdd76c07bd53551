"""Finding a model's files. The hub's client is replaced, so no host is asked."""

import huggingface_hub
import pytest
from huggingface_hub.errors import GatedRepoError

from mr2text import InputError
from mr2text.data.hub import model_folder

COMMIT = "a" * 40


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    (folder := tmp_path / "models--some--model" / "snapshots" / COMMIT).mkdir(parents=True)
    (refs := folder.parents[1] / "refs").mkdir()
    (refs / "main").write_text(COMMIT)
    return folder


@pytest.mark.parametrize(
    ("files", "revisions", "said"),
    [
        ("model.safetensors tokenizer.json tokenizer_config.json", [], False),
        ("model.safetensors tokenizer.json", [COMMIT], False),
        ("model.safetensors vocab.json merges.txt", [COMMIT], False),
        ("model-00001-of-00002.safetensors tokenizer.json tokenizer_config.json", [None], True),
    ],
)
def test_a_cached_model_is_not_said_to_be_downloading(
    snapshot, monkeypatch, caplog, files, revisions, said
):
    for name in ["config.json", *files.split()]:
        (snapshot / name).touch()
    asked = []

    def download(name, revision, **_):
        asked.append(revision)
        return snapshot

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert model_folder("some/model") == snapshot
    assert (asked, "downloading" in caplog.text) == (revisions, said)


def test_a_gated_model_says_to_log_in(snapshot, monkeypatch):
    def download(*_, **__):
        raise GatedRepoError.__new__(GatedRepoError)  # its arguments differ between releases

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    with pytest.raises(InputError, match=r"some/model is gated.*log in"):
        model_folder("some/model")
