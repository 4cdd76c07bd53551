"""Notebook 0: the choice of the templates' style, and their scores."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

from sacrebleu import BLEU

from mr2text.data import MR, data_file, group_by_mr, load_split, read_examples
from mr2text.evaluation import SCORER_SETTINGS, bleu_gain
from mr2text.report import Results, compare, data_hash
from mr2text.slug2slug.domain.schema import Domain

Style = dict[str, str]


def wording(
    results: Results, write: Callable[[MR, Style], str], choices: Mapping[str, Sequence[str]]
) -> None:
    """From the first options, go twice through the decisions, and keep what gives the best BLEU."""
    train, dev = load_split("e2e", "train"), load_split("e2e", "dev")
    items = group_by_mr(dev) + group_by_mr(train)[::10]
    references = list(zip_longest(*(item.references for item in items)))
    scorer = BLEU(lowercase=True, references=references)
    style = {decision: options[0] for decision, options in choices.items()}
    tried: dict[tuple[str, str], float] = {}
    for decision, options in [*choices.items()] * 2:
        for option in options:
            texts = [write(item.mr, style | {decision: option}) for item in items]
            tried[decision, option] = scorer.corpus_score(texts, None).score / 100
        style[decision] = max(options, key=lambda option: tried[decision, option])
    rows = [
        {"decision": decision, "option": option, "bleu": bleu, "chosen": style[decision] == option}
        for (decision, option), bleu in tried.items()
    ]
    results.save("template_wording", rows, data_hash=data_hash([*train, *dev]))


def scores(
    results: Results, domain: Domain, split: str, writers: Mapping[str, Callable[[MR], str]]
) -> None:
    """Each writer's scores on a split of E2E; on the test set, also the gap to Slug2Slug."""
    examples = load_split("e2e", split)
    items, name = group_by_mr(examples), f"templates_{split}"
    outputs = {row: [writer(item.mr) for item in items] for row, writer in writers.items()}
    rows = compare(results, name, items, outputs, {}, domain)
    if split == "test":  # the challenge's winner released its texts for this set
        slug = {e.mr: e.text for e in read_examples(data_file("e2e-challenge/outputs/slug.tsv"))}
        gain = bleu_gain(items, outputs["templates"], [slug[item.mr] for item in items])
        rows = rows.assign(baseline="slug", **gain._asdict())
    results.save(name, rows, scorer=SCORER_SETTINGS, data_hash=data_hash(examples))
