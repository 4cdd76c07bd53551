"""Scoring what a user gives: a corpus and its domain by name, and outputs in a file or list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from mr2text.data import Example, InputError, Item
from mr2text.data.corpus import CORPUS_DOMAINS, NO_MR
from mr2text.data.errors import located, note
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import Row, Source
from mr2text.evaluation.outputs import OutputsLike, outputs_for
from mr2text.evaluation.references import items_of, options_for, read_references
from mr2text.evaluation.rnnlg import RnnlgScorer, RnnlgScores
from mr2text.evaluation.scoring import Scores, score_items
from mr2text.evaluation.settings import Coverage
from mr2text.evaluation.significance import bleu_gain
from mr2text.evaluation.webnlg import WebnlgScorer, parts_of
from mr2text.slug2slug.domain.schema import Domain

from .domains import DomainLike, load_domain


def score(
    corpus: Source,
    outputs: OutputsLike,
    *,
    split: str = "test",
    domain: DomainLike | None = None,
    meteor: bool = True,
    against: OutputsLike | None = None,
    partial: bool = False,
    cased: bool = False,
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> Scores | RnnlgScores:
    """Score a file or list of outputs, one for each item, against a corpus's references.

    A corpus in RNNLG's JSON, as TV and Laptop are, gets that toolkit's BLEU and ERR, and
    `webnlg` its challenge's BLEU and chrF++. For any other, `cased` keeps letter case in BLEU and
    NIST. `against` is another system's outputs. With `partial`, only the items that all outputs
    cover are scored.
    """
    given = FileOptions(mr_column, text_column, encoding)
    systems = [outputs] if against is None else [outputs, against]
    options = [options_for(system, given) for system in systems]
    examples = read_references(corpus, split, given, options)
    is_rnnlg = examples[0].own_item and not examples[0].mr.subjects
    if is_rnnlg and cased:
        raise InputError("--cased: this corpus is scored as RNNLG does it, always in lower case")
    if domain is None and isinstance(corpus, str):
        domain = CORPUS_DOMAINS.get(corpus)
    loaded = None if domain is None or is_rnnlg else load_domain(domain)
    items = items_of(_spelt(loaded, examples) if loaded else examples)
    is_webnlg = isinstance(corpus, str) and corpus == "webnlg"
    # Its challenge scored each line as it stood, and one system's are in quotes.
    found = [
        outputs_for(items, *each, partial, keep_quotes=is_webnlg)
        for each in zip(systems, options, strict=True)
    ]
    if not (covered := [place for place in found[0] if place in found[-1]]):
        raise InputError("the two sets of outputs have no MR in common")
    if unscored := sum(not items[place].references for place in covered):
        note(f"{unscored} of the {len(covered)} outputs are not scored: they have no reference")
        if not (covered := [place for place in covered if items[place].references]):
            raise InputError("none of the outputs has a reference")
    ours, theirs = ([rows[place].text or "" for place in covered] for rows in (found[0], found[-1]))

    scores: Scores | RnnlgScores
    if is_rnnlg and isinstance(corpus, str | Path):
        scorer = RnnlgScorer(corpus, split, encoding).only(covered)
        scores = scorer.score(ours)
        gain = None if against is None else scorer.bleu_gain(ours, theirs)
    elif is_webnlg:
        challenge = WebnlgScorer(items, parts_of(split), covered)
        scores = challenge.score(ours, meteor=meteor)
        gain = None if against is None else challenge.bleu_gain(ours, theirs)
    else:
        chosen = [_with_mr(items[place], found[0][place], loaded) for place in covered]
        scores = score_items(chosen, ours, loaded, meteor=meteor, cased=cased)
        gain = None if against is None else bleu_gain(chosen, ours, theirs, cased=cased)
    coverage = Coverage(len(covered), len(items)) if partial else None
    return replace(scores, coverage=coverage, against=gain)


def _spelt(domain: Domain, examples: Sequence[Example]) -> list[Example]:
    spelt, checked = cache(domain.spelt), []
    for example in examples:
        with located(example.place):
            checked.append(
                example if example.mr == NO_MR else replace(example, mr=spelt(example.mr))
            )
    return checked


def _with_mr(item: Item, output: Row, domain: Domain | None) -> Item:
    """References in blocks have no MRs, so the slot error rate takes those of the outputs."""
    if item.mr != NO_MR or not domain:
        return item
    if output.mr is None:
        raise InputError("--domain needs MRs, and neither the references nor the outputs have any")
    with located(output.place):
        return item._replace(mr=domain.spelt(output.mr))
