"""Tiny untrained networks in folders of their own, so that these tests need no hub model."""

from pathlib import Path

import pytest
import torch

from mr2text.beyond.checking.inference import Inference
from mr2text.beyond.pretrained import loading

PETS = Path(__file__).parents[3] / "notebooks" / "data" / "pets.csv"


def tokeniser():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
    from transformers import PreTrainedTokenizerFast

    raw = Tokenizer(models.BPE(unk_token="<unk>"))
    raw.pre_tokenizer, raw.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    trainer = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<pad>", "</s>", "<unk>"],
        initial_alphabet=list(map(chr, range(33, 127))),
        show_progress=False,
    )
    raw.train_from_iterator(PETS.read_text("utf-8").splitlines(), trainer)
    raw.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    names = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    return PreTrainedTokenizerFast(tokenizer_object=raw, **names)


@torch.no_grad()
def soon_ending(network, lead):
    """One feature is always high, and speaks for the end token, so that the babble is short."""
    network.get_input_embeddings().weight[:, 0] = 10
    network.get_output_embeddings().weight[1, 0] += lead


@pytest.fixture(scope="session")
def pets():
    return PETS


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    from transformers import T5Config, T5ForConditionalGeneration

    folder = tmp_path_factory.mktemp("t5")
    torch.manual_seed(0)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = T5Config(vocab_size=400, decoder_start_token_id=0, **sizes)
    network = T5ForConditionalGeneration(config)
    soon_ending(network, 3.0)
    network.save_pretrained(folder)
    tokeniser().save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_chat(tmp_path_factory):
    from transformers import LlamaConfig, LlamaForCausalLM

    folder = tmp_path_factory.mktemp("chat")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    config = LlamaConfig(vocab_size=400, num_attention_heads=2, eos_token_id=1, **sizes)
    network = LlamaForCausalLM(config)
    soon_ending(network, 1.0)
    network.save_pretrained(folder)
    chatting = tokeniser()
    chatting.chat_template = "{% for m in messages %}{{ m.role }}: {{ m.content }} {% endfor %}"
    chatting.save_pretrained(folder)
    return folder


@pytest.fixture
def trusting(monkeypatch):
    """In place of the entailment model, one for which everything follows. The words then decide."""
    infer = lambda pairs: [Inference(0.95, 0.0) for _ in pairs]  # noqa: E731
    monkeypatch.setattr(loading, "entailment_model", lambda device: infer)
