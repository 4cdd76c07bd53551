"""The parts that each kind of domain is served with. No other code here asks for the kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..data import MR, Example, Item
from ..judges import Judge, aligner_judge, guard_judge
from ..neural import EncoderDecoder
from ..text import Domain, tokenise
from ..text.biography.domain import PeopleDomain
from ..text.tokens import in_usual_case
from .generator import Generator, System
from .method import Method
from .planning.people import PersonScript
from .planning.script import Script
from .planning.slots import slot_scripts
from .slug2slug import methods, pool
from .slug2slug.consensus import Tokens
from .slug2slug.ensemble import Ensemble
from .training.recipes import Recipe, fitted_members, members_of
from .training.tuning import Trial, tuned, untuned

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
    paper: Callable[[Ensemble], Method] = methods.paper
    faithful: Callable[[Ensemble], Method] = methods.faithful
    searchers: Callable[[Mapping[str, EncoderDecoder]], pool.Searchers] = pool.each_alone
    recipes: Callable[[str, str, Iterable[Example]], dict[str, Recipe]] = _stock_members
    tune: Callable[[Any, Sequence[Item]], tuple[Any, Trial | None]] = untuned
    forecast_corpora: Sequence[str] = ("e2e",)  # where one has been tried, and beats the samples
    # The planner
    scripts: Callable[[Any, MR], Sequence[Script]] = slot_scripts
    spell: Callable[[Sequence[Tokens]], list[Tokens]] = in_usual_case
    paper_judge: Callable[[Domain], Judge] = aligner_judge


_INDUCED = Parts(
    reports_plain=True,
    paper=methods.completing_paper,
    faithful=methods.completing_faithful,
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
