"""A text as the guard's rules read it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from mr2text.english.words import STOPS, split_words
from mr2text.seams.alignment import Alignment, Mention
from mr2text.slug2slug.aligner.gazetteer import CLAIMED
from mr2text.slug2slug.domain.schema import Domain


class Reading:
    """`keys` are the text's words with its names blanked out: those mean nothing here.

    `stated` says which of the words a slot or the act accounts for.
    """

    def __init__(self, domain: Domain, alignment: Alignment) -> None:
        self.domain, self.alignment, self.words = domain, alignment, split_words(alignment.text)
        self._starts = [start for start, _ in self.words.spans]
        self.act = domain.acts[alignment.mr.act]
        self.copies = [span for span in alignment.spans if span.rule == "copy"]
        self.keys = self.without(self.copies)
        self.act_cue = self.act.cue_in(self.keys)
        self.stated = [False] * len(self.keys)
        spans = (self.places(span) for span in alignment.spans if span.rule != "special")
        for places in (self.act_cue, *spans):
            self.stated[places.start : places.stop] = [True] * len(places)

    def sentences(self) -> Iterator[list[str]]:
        """The keys of each sentence that the aligner found, without their stops."""
        for span in self.alignment.sentences:
            start, end = (bisect_left(self._starts, at) for at in span)
            if keys := [key for key in self.keys[start:end] if key not in STOPS]:
                yield keys

    def places(self, span: Mention) -> range:
        """Those of the span's words."""
        return range(bisect_left(self._starts, span.start), bisect_left(self._starts, span.end))

    def without(self, spans: Iterable[Mention]) -> list[str]:
        keys = list(self.words.keys)
        for places in map(self.places, spans):
            keys[places.start : places.stop] = [CLAIMED] * len(places)
        return keys
