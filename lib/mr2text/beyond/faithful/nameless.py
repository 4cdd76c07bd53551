"""Writing without the names, so that a text is the same for every name, and is written once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from mr2text.data import MR
from mr2text.seams.candidates import Proposal
from mr2text.seams.verdict import Judge
from mr2text.slug2slug.delex.lexicalising import relexicalise
from mr2text.slug2slug.delex.placeholders import anonymised
from mr2text.slug2slug.ensemble import Ensemble, growing_batches
from mr2text.slug2slug.fallback import is_rare

from .pool import Draft

_REMEMBERED = 2048  # MRs

Writer = Callable[[Ensemble, Sequence[MR]], Iterable[list[Draft]]]  # each MR's drafts, best first


class Nameless:
    """Makes two proposers of a writer. They have nothing for a rare act or an unreadable MR."""

    def __init__(self, write: Writer, ensemble: Ensemble, judge: Judge) -> None:
        self._write, self._ensemble, self._judge = write, ensemble, judge
        self._known: dict[MR, tuple[list[Draft], Callable[[Draft], bool]]] = {}

    def for_any_names(self, mrs: Sequence[MR]) -> Iterator[Iterator[Proposal]]:
        """The drafts that are right with nonsense words for names."""
        for mr, drafts, is_right in self._drafts(mrs):
            yield map(partial(self._filled, mr), filter(is_right, drafts))

    def for_these_names(self, mrs: Sequence[MR]) -> Iterator[Iterator[Proposal]]:
        """All the drafts."""
        for mr, drafts, _ in self._drafts(mrs):
            yield map(partial(self._filled, mr), drafts)

    def _drafts(
        self, mrs: Sequence[MR]
    ) -> Iterator[tuple[MR, list[Draft], Callable[[Draft], bool]]]:
        for batch in growing_batches(mrs):
            keys = [anonymised(self._ensemble.domain, mr) for mr in batch]
            new = [
                key for key in dict.fromkeys(keys) if key not in self._known and self._serves(key)
            ]
            written = dict(zip(new, self._write(self._ensemble, new), strict=True))
            for key in keys:  # those in use go to the end, and so are the last to be forgotten
                entry = written.get(key, []), cache(partial(self._is_right, key))
                self._known[key] = self._known.pop(key, entry)
            while len(self._known) > _REMEMBERED:
                del self._known[next(iter(self._known))]
            yield from [(mr, *self._known[key]) for mr, key in zip(batch, keys, strict=True)]

    def _serves(self, mr: MR) -> bool:
        return not is_rare(self._ensemble.domain, mr) and not self._ensemble.unreadable(mr)

    def _is_right(self, mr: MR, draft: Draft) -> bool:
        return self._judge(mr, self._filled(mr, draft).text).ok

    def _filled(self, mr: MR, draft: Draft) -> Proposal:
        text = relexicalise(self._ensemble.domain, mr, draft.tokens)
        return Proposal(text, draft.member, draft.tokens, draft.score)
