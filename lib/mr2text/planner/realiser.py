"""The linguistic realiser: a network that turns a sentence's plan into templates."""

from collections.abc import Callable
from functools import lru_cache

from mr2text.english.tokens import Tokens
from mr2text.neural import Architecture, EncoderDecoder, Schedule
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.ensemble import search_all
from mr2text.slug2slug.inputs import Input
from mr2text.slug2slug.recipes import Recipe

RECIPE = Recipe(
    Architecture(encoder="forward"), Schedule(epochs=12, learning_rate=5e-3, max_tokens=60)
)


class Realiser:
    """`stand_in`, from a plan's tokens to templates, is asked in place of the network."""

    def __init__(
        self,
        network: EncoderDecoder,
        decoding: Decoding,
        stand_in: Callable[[Tokens], list[Tokens]] | None = None,
    ) -> None:
        self.network, self._decoding, self._stand_in = network, decoding, stand_in
        self._templates = lru_cache(maxsize=8192)(self._search)  # many MRs share a plan

    def __call__(self, given: Input) -> list[Tokens]:
        """The plan's templates, best first."""
        return self._stand_in(given.source) if self._stand_in else self._templates(given)

    def _search(self, given: Input) -> list[Tokens]:
        return [each.tokens for each in search_all(self.network, [given], self._decoding)[0]]
