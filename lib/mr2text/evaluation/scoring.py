"""All of §5's metrics for one system's outputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from mr2text.data import Example, InputError, Item
from mr2text.data.corpus import CORPUS_DOMAINS, NO_MR
from mr2text.data.errors import located
from mr2text.data.files import fingerprint
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import Row, Source
from mr2text.models.domains import DomainLike, load_domain
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from . import meteor as java
from .metrics import Outputs, References, bleu, cider, nist, rouge_l
from .outputs import OutputsLike, outputs_for
from .references import items_of, options_for, read_references
from .rnnlg import RnnlgScorer, RnnlgScores
from .settings import Coverage, Scored, signature
from .significance import bleu_gain
from .slot_errors import slot_error_rate
from .tokens import mteval_tokens, penn_tokens, repair_encoding

SCORER_SETTINGS = (
    "references grouped by MR; BLEU, NIST: 13a tokens, lower case; "
    "METEOR 1.5, ROUGE-L, CIDEr-D: Penn tokens, lower case; slot errors: mr2text's aligner"
)


@dataclass(frozen=True)
class Scores(Scored):
    """BLEU and the rates are fractions. METEOR is None without Java, the rate without a domain."""

    bleu: float
    nist: float
    meteor: float | None
    rouge_l: float
    cider: float
    slot_error_rate: float | None

    def to_json(self) -> dict[str, Any]:
        metrics = "bleu", "nist", "meteor", "rouge_l", "cider", "slot_error_rate"
        return {metric: getattr(self, metric) for metric in metrics}


def score(
    corpus: Source,
    outputs: OutputsLike,
    *,
    split: str = "test",
    domain: DomainLike | None = None,
    meteor: bool = True,
    against: OutputsLike | None = None,
    partial: bool = False,
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> Scores | RnnlgScores:
    """Score a file or list of outputs, one for each item, against a corpus's references.

    A corpus in RNNLG's JSON, as TV and Laptop are, gets that toolkit's BLEU and ERR. `against` is
    another system's outputs. With `partial`, only the items that all outputs cover are scored.
    """
    given = FileOptions(mr_column, text_column, encoding)
    systems = [outputs] if against is None else [outputs, against]
    options = [options_for(system, given) for system in systems]
    examples = read_references(corpus, split, given, options)
    is_rnnlg = examples[0].own_item and isinstance(corpus, str | Path)
    if domain is None and isinstance(corpus, str):
        domain = CORPUS_DOMAINS.get(corpus)
    loaded = None if domain is None or is_rnnlg else load_domain(domain)
    items = items_of(_spelt(loaded, examples) if loaded else examples)
    found = [outputs_for(items, *each, partial) for each in zip(systems, options, strict=True)]
    if not (covered := [place for place in found[0] if place in found[-1]]):
        raise InputError("the two sets of outputs have no MR in common")
    ours, theirs = ([rows[place].text or "" for place in covered] for rows in (found[0], found[-1]))

    scores: Scores | RnnlgScores
    if is_rnnlg and isinstance(corpus, str | Path):
        scorer = RnnlgScorer(corpus, split, encoding).only(covered)
        scores = scorer.score(ours)
        gain = None if against is None else scorer.bleu_gain(ours, theirs)
    else:
        chosen = [_with_mr(items[place], found[0][place], loaded) for place in covered]
        scores = score_items(chosen, ours, loaded, meteor=meteor)
        gain = None if against is None else bleu_gain(chosen, ours, theirs)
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


def score_items(
    items: Sequence[Item], outputs: Sequence[str], domain: Domain | None, *, meteor: bool = True
) -> Scores:
    """Score outputs that are in the order of `items`."""
    references = [item.references for item in items]

    def tokenised(tokenise: Callable[[str], list[str]]) -> tuple[Outputs, References]:
        return list(map(tokenise, outputs)), [list(map(tokenise, group)) for group in references]

    mteval, penn = tokenised(mteval_tokens), tokenised(penn_tokens)
    rate = None
    if domain:
        pairs = zip(items, outputs, strict=True)
        rate = slot_error_rate(align_slots(domain, i.mr, _repaired(i, text)) for i, text in pairs)
    return Scores(
        bleu=bleu(*mteval),
        nist=nist(*mteval),
        meteor=java.meteor(outputs, references) if meteor and java.meteor_is_available() else None,
        rouge_l=rouge_l(*penn),
        cider=cider(*penn),
        slot_error_rate=rate,
        settings=signature(
            references,
            case="lc",
            tok="13a(bleu,nist),ptb(meteor,rouge_l,cider)",
            smooth="exp",
            domain=fingerprint(domain.source)[:8] if domain else "none",
        ),
    )


def _repaired(item: Item, text: str) -> str:
    """The official scorer reads "Ł" as a garbled "£". An MR that has one means it."""
    return repair_encoding(text) if repair_encoding(str(item.mr)) == str(item.mr) else text
