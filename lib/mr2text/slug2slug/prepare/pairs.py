"""From a corpus's examples to the token pairs that a model is trained on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from zlib import crc32

from mr2text.data import Example
from mr2text.data.errors import located
from mr2text.english.tokens import in_usual_case

from ..aligner.slots import align_slots
from ..delex.lexicalising import delexicalise, delexicalise_mr
from ..domain.schema import Domain
from .denoise import remove_unaligned
from .impute import impute_slots
from .split import split_utterance

Pair = tuple[tuple[str, ...], tuple[str, ...]]


def check_examples(domain: Domain, examples: Iterable[Example]) -> list[Example]:
    """The examples in the domain's spelling. An MR that it does not know is refused by its row."""
    check, checked = cache(domain.check), []
    for example in examples:
        with located(example.place):
            checked.append(replace(example, mr=check(example.mr)))
    return checked


def training_pairs(
    domain: Domain, examples: Iterable[Example], *, denoise: bool = True, split: bool = True
) -> list[Pair]:
    """Align, denoise, split, delexicalise and true-case: (MR tokens, text tokens) for each."""
    prepared = []
    for given in check_examples(domain, examples):
        example = impute_slots(domain, given)
        alignment = align_slots(domain, example.mr, example.text)
        if domain.trusted:
            # A name in another spelling has no placeholder, and the model would learn to say it.
            unsaid = (slot for slot in example.mr.slots if slot not in alignment.support)
            if not any(domain.slots[name].copies(value) for name, value in unsaid):
                prepared.append(example)
            continue
        prepared.append(remove_unaligned(alignment) if denoise else example)
        if split:
            prepared += split_utterance(domain, alignment)
    sources = [tuple(delexicalise_mr(domain, example.mr)) for example in prepared]
    targets = [delexicalise(domain, example.mr, example.text) for example in prepared]
    return [pair for pair in zip(sources, in_usual_case(targets), strict=True) if pair[0]]


def hold_out(
    domain: Domain, examples: Sequence[Example], share: float
) -> tuple[list[Example], list[Example]]:
    """(kept, held out), divided by a hash of the delexicalised MR, so that no input is in both."""
    kept: list[Example] = []
    held: list[Example] = []
    for example in check_examples(domain, examples):
        source = " ".join(delexicalise_mr(domain, example.mr))
        (held if crc32(source.encode()) / 2**32 < share else kept).append(example)
    return kept, held
