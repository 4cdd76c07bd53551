"""What a base brings with it: its generation config, its tokeniser, and its chat template."""

import json
import shutil
from dataclasses import replace

import pytest
import torch

from mr2text.beyond.pretrained.base import Base
from mr2text.beyond.pretrained.lora import Run, Tuning
from mr2text.beyond.pretrained.prompts import for_chat, for_tuned
from mr2text.beyond.pretrained.writers import LocalWriter
from mr2text.data import Example, parse_mr

MRS = [parse_mr("name[Moss], fee[£1000]"), parse_mr("name[Nib], likes[hay], age[3 years]")]


def loaded(folder):
    return Base.load(str(folder), torch.device("cpu"))


def changed(folder, copy, name, **settings):
    path = shutil.copytree(folder, copy / "base") / name
    path.write_text(json.dumps(json.loads(path.read_bytes()) | settings))
    return loaded(path.parent)


def made_to_write(base, tokens):
    """The network now all but insists on these tokens."""
    steps = iter(tokens)

    def hook(module, inputs, logits):
        logits[..., next(steps, tokens[-1])] += 50

    base.network.get_output_embeddings().register_forward_hook(hook)
    return LocalWriter(base, for_tuned, tidy=str)


def test_a_ban_on_repeats_is_not_inherited(tiny_base, tmp_path):
    bans = {"no_repeat_ngram_size": 3, "min_length": 30, "repetition_penalty": 2.0}
    base = changed(tiny_base, tmp_path, "generation_config.json", **bans)
    writer = made_to_write(base, base.tokeniser.convert_tokens_to_ids([*"1000000", "</s>"]))
    assert writer(MRS[:1], 2)[0][0].text == "1000000"


def test_a_forced_end_does_not_hide_a_cut_text(tiny_base, tmp_path):
    base = changed(tiny_base, tmp_path, "generation_config.json", forced_eos_token_id=1)
    writer = made_to_write(base, base.tokeniser.convert_tokens_to_ids(["0"]))
    assert writer(MRS[:1], 1) == [[]]


def test_texts_are_taught_to_end_though_the_tokeniser_adds_no_end(tiny_base, tmp_path):
    base = changed(tiny_base, tmp_path, "tokenizer.json", post_processor=None)
    assert 1 not in base.tokeniser("Moss").input_ids
    examples = [Example(mr, f"{mr.slots[0].value} is here.") for mr in MRS]
    for each in (base, loaded(tiny_base)):
        batches = Run.of(each, examples, Tuning(least_tokens=200), 1).batches
        targets = [target for batch in batches for _, target in batch]
        assert targets and all(target[-1] == 1 == target.count(1) for target in targets)


def test_a_thinking_model_is_told_not_to(tiny_chat):
    base, seen = loaded(tiny_chat), []
    base.tokeniser.chat_template = "{{ 'Answer' if enable_thinking is false else 'Think' }}"
    embeddings = base.network.get_input_embeddings()
    embeddings.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0][0]))
    LocalWriter(base, for_chat)(MRS[:1], 2)
    assert base.decode(seen[0]) == "Answer"


@pytest.mark.parametrize("network", ["tiny_base", "tiny_chat"])
def test_scores_are_those_that_transformers_gives(network, request, monkeypatch):
    base, expected = loaded(request.getfixturevalue(network)), []
    generate = base.network.float().generate  # in bfloat16, some of its babble never ends

    def also_with_scores(**options):
        assert not options.get("output_scores")
        own = options | {"logits_processor": None, "output_scores": True}
        expected.extend(generate(**own, return_dict_in_generate=True).sequences_scores.tolist())
        return generate(**options)

    monkeypatch.setattr(base.network, "generate", also_with_scores)
    writer = replace(LocalWriter(base, for_tuned), tidy=lambda text: f"{text}.")
    found = [score for drafts in writer._beams(["Moss", "Nib likes hay"], 4) for _, score in drafts]
    assert found == pytest.approx(expected, abs=1e-4) and len(set(found)) > 3


def test_one_draft_is_a_greedy_one(tiny_base):
    base = loaded(tiny_base)
    writer = made_to_write(base, base.tokeniser.convert_tokens_to_ids([*"12", "</s>"]))
    for [draft] in writer(MRS, 1):
        assert (draft.text, draft.probability) == ("12", pytest.approx(1, abs=1e-3))
