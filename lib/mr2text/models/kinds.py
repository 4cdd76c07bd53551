"""The parts that each kind of domain is served with. No other code here asks for the kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from mr2text.beyond.biography.domain import PeopleDomain
from mr2text.beyond.biography.script import PersonScript
from mr2text.beyond.faithful import pool
from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.beyond.faithful.method import faithful
from mr2text.beyond.faithful.script import FaithfulScript, slot_scripts
from mr2text.beyond.induction.methods import completing_faithful, completing_paper
from mr2text.beyond.induction.recipes import fitted_members
from mr2text.data import MR, Example, Item
from mr2text.english.tokens import Tokens, in_usual_case, tokenise
from mr2text.neural import EncoderDecoder
from mr2text.seams.method import Method
from mr2text.seams.system import System
from mr2text.seams.verdict import Judge
from mr2text.slug2slug.aligner.slots import aligner_judge
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.ensemble import Ensemble
from mr2text.slug2slug.generator import Generator
from mr2text.slug2slug.method import paper
from mr2text.slug2slug.recipes import Recipe, members_of

from .trial import Trial, tuned, untuned

SLUG2SLUG, PLANNER, PRETRAINED = SYSTEMS = ("slug2slug", "planner", "pretrained")


def _stock_members(profile: str, corpus: str, examples: Iterable[Example]) -> dict[str, Recipe]:
    return members_of(profile, corpus)


def _fitted_members(profile: str, corpus: str, examples: Iterable[Example]) -> dict[str, Recipe]:
    if profile != "compact":
        return members_of(profile, corpus)
    return fitted_members([len(tokenise(example.text)) for example in examples])


class Parts(NamedTuple):
    """The defaults are for a written domain."""

    systems: Sequence[str] = SYSTEMS  # that can be trained; the first, unless another is named
    lists_unaligned: bool = True  # on the model's card
    reports_plain: bool = False  # whether a plain sentence shows that training fell short
    # Slug2Slug
    paper: Callable[[Ensemble], Method] = paper
    faithful: Callable[[Ensemble], Method] = faithful
    searchers: Callable[[Mapping[str, EncoderDecoder]], pool.Searchers] = pool.each_alone
    recipes: Callable[[str, str, Iterable[Example]], dict[str, Recipe]] = _stock_members
    tune: Callable[[Any, Sequence[Item]], tuple[Any, Trial | None]] = untuned
    forecast_corpora: Sequence[str] = ("e2e",)  # where one has been tried, and beats the samples
    # The planner
    scripts: Callable[[Any, MR], Sequence[FaithfulScript]] = slot_scripts
    spell: Callable[[Sequence[Tokens]], list[Tokens]] = in_usual_case
    paper_judge: Callable[[Domain], Judge] = aligner_judge


_INDUCED = Parts(
    reports_plain=True,
    paper=completing_paper,
    faithful=completing_faithful,
    searchers=pool.and_their_average,
    recipes=_fitted_members,
    tune=tuned,
    forecast_corpora=(),
)
_BIOGRAPHY = Parts(
    systems=[PLANNER],
    lists_unaligned=False,
    scripts=lambda domain, mr: [PersonScript(domain, mr)],
    spell=list,
    paper_judge=guard_judge,
)


def parts_for(domain: Domain) -> Parts:
    if isinstance(domain, PeopleDomain):
        return _BIOGRAPHY
    return _INDUCED if domain.induced else Parts()


def reports_plain(system: System) -> bool:
    return not isinstance(system, Generator) or parts_for(system.domain).reports_plain
