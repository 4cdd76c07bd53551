"""Inducing a domain from examples: what the paper's aligner needs to be told by hand."""

import random
from collections.abc import Sequence

from mr2text.data import Example, InputError
from mr2text.data.errors import located
from mr2text.slug2slug.domain.file import slot_domain, table_of
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.pairs import check_examples

from .dialogue import learn_acts, learn_markers
from .draft import Draft
from .evidence import Evidence
from .inventory import take_inventory
from .reading import with_induced_reading
from .review import review
from .wording import add_synonyms, learn_wording

MIN_ROWS = 30
_ROWS_FOR_PHRASES = 20_000  # more add only rare phrases
_ROWS_FOR_REVIEW = 5000


def induce_domain(
    examples: Sequence[Example], *, also: Sequence[Example] = (), wordnet: bool = False
) -> Domain:
    """The domain that the examples show. Its `source` is a file that a person can correct.

    It accepts the MRs of `also` too, but learns nothing from their texts.
    """
    for example in (*examples, *also):
        with located(example.place):
            example.mr.single()
    # Rows that were held out are the user's too, but cannot make up for most of the others.
    if (rows := len(examples) + len(also) * (len(also) <= len(examples))) < MIN_ROWS:
        raise InputError(
            f"{rows} rows are too few to tell which words go with which value; "
            f"give at least {MIN_ROWS}, and a few hundred if you can, "
            "or train with --system pretrained, which needs ten"
        )
    sample = list(examples)
    random.Random(1).shuffle(sample)
    del sample[_ROWS_FOR_PHRASES:]
    draft = take_inventory([example.mr for example in (*examples, *also)], sample)
    unworded = _domain(draft)
    sample = check_examples(unworded, sample)
    evidence = Evidence(unworded, sample)
    learn_wording(draft, evidence)
    learn_markers(draft, evidence)
    learn_acts(draft, evidence)
    if wordnet:
        add_synonyms(draft)
    review(draft, _domain(draft), sample[:_ROWS_FOR_REVIEW])
    return _domain(draft)


def _domain(draft: Draft) -> Domain:
    return with_induced_reading(slot_domain(table_of(text := draft.to_toml()), text))
