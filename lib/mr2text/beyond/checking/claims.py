"""What a text claims: each name and value in it, with the facts that it may be."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

from mr2text.english.dates import Moment
from mr2text.english.finding import masked
from mr2text.english.terms import abbreviates
from mr2text.english.values import FIGURES, ORDINAL, Quantity, Stated, Value, values_in
from mr2text.english.words import Span

from .amounts import is_given
from .facts import Fact
from .layout import Rows
from .passage import Passage
from .record import Record, terms_in, words_of
from .typed import days_between

_BEFORE, _AFTER = 8, 4  # words in which a value's property may be named
FALLING = re.compile(
    r"\b(f[ae]ll|drop|declin|decreas|down|lo(ss|st|se|wer)|below|less|fewer|negative|deficit|sh[re]"
    r"|dip|slip|slid|cut|reduc|owe|debit|overdra|withdr|refund|spen[dt]|pa(id|y)|charge|purchas"
    r"|behind|under|short|early|discount|off\b|south|west)|° ?[SW]\b",
    re.IGNORECASE,
)


class Claim(NamedTuple):
    span: Span
    facts: tuple[Fact, ...]  # it is one of these, or of none
    value: Stated | None = None  # None for a name or words

    def rows(self, table: str) -> set[Rows]:
        return {fact.rows for fact in self.facts if fact.rows and fact.rows[0][0] == table}

    def is_key(self) -> bool:
        """Whether it can pick rows of a table, as a name or a day does."""
        return self.value is None or isinstance(self.value.readings[0], Moment)


class Claims:
    def __init__(self, record: Record, passage: Passage) -> None:
        self.record, self.passage = record, passage
        self.labels = self._labels()  # for each term, the labels' words that it may be
        # The 2 of "Summit 2 Tent" is no quantity.
        values = values_in(masked(passage.plain, self._copies_with_values()))
        self.typed = [claim for place in range(len(values)) for claim in self._typed(values, place)]
        self._in_values = {i for claim in self.typed for i in passage.within(claim.span)}
        self.typed = list(map(self._narrowed, self.typed))
        self.named = list(self._named())

    @cached_property
    def all(self) -> list[Claim]:
        return sorted([*self.typed, *self.named], key=lambda claim: claim.span)

    def inside(self, span: Span) -> list[Claim]:
        return [claim for claim in self.all if span[0] <= claim.span[0] < span[1]]

    def window(self, claim: Claim) -> list[int]:
        """The terms beside a claim, up to the next value. The ends of a range share theirs."""
        first = last = claim
        if claim.value and claim.value.ranged:
            place = [each.span for each in self.typed].index(claim.span) - (claim.value.ranged > 0)
            first, last = (
                self.typed[max(0, min(i, len(self.typed) - 1))] for i in (place, place + 1)
            )
        if not (own := self.passage.within((first.span[0], last.span[1]))):
            return []
        places = list(own) if claim.value else []
        for end, step, reach in ((own[0], -1, _BEFORE), (own[-1], 1, _AFTER)):
            for near in self.passage.phrase(end, step, reach if claim.value else reach // 2):
                if near in self._in_values:
                    break
                places.append(near)
        if claim.value and self.record.is_series and not self.words_at(places) & self._measures:
            # "Speeds will rise, and reach 9" names its column once.
            start = self.passage.within(
                self.passage.around(claim.span, self.passage.sentences)
            ).start
            earlier = (
                range(own[0] - 1, start - 1, -1)
                if isinstance(claim.value.readings[0], Quantity) and claim.value.readings[0].unit
                else ()
            )
            places += islice((i for i in earlier if self.words_at([i]) & self._measures), 1)
        return places

    @cached_property
    def _measures(self) -> set[str]:
        """The words that name columns of quantities."""
        record = self.record
        columns = {
            f.property for f in record.typed if isinstance(record.cells[f].values[0], Quantity)
        }
        return set().union(*(record.labels[name] for name in columns))

    def seldom_counts(self, claim: Claim) -> bool:
        """As in "one of them" and "the second half"."""
        return self.passage.text[slice(*claim.span)].lower() in ("one", "first", "second")

    def words_at(self, places: Iterable[int]) -> set[str]:
        return {word for place in places for word in self.labels.get(place, ())}

    def _narrowed(self, claim: Claim) -> Claim:
        """Of the facts with this value, those whose label is beside it, if there are any."""
        words = self.words_at(self.window(claim))
        hits = [len(words & self.record.labels[fact.property]) for fact in claim.facts]
        if claim.is_key() or not self.record.is_series or not any(hits):
            return claim
        return claim._replace(facts=tuple(compress(claim.facts, hits)))

    def _labels(self) -> dict[int, set[str]]:
        by_key: dict[str, set[str]] = {}
        by_letter: dict[str, set[str]] = {}
        unknown = (words_of(fact.property) for fact in self.record.unknown)
        tables = self.record.table_labels.values()
        for word in set().union(*self.record.labels.values(), *unknown, *tables):
            by_letter.setdefault(word[:1], set()).add(word)
            for key in (key for term in terms_in(word) for key in term.keys):
                by_key.setdefault(key, set()).add(word)
        found = {}
        for place, term in enumerate(self.passage.terms):
            words = {word for key in term.keys for word in by_key.get(key, ())}
            if term.states:
                words |= {w for w in by_letter.get(term.word[:1], ()) if abbreviates(w, term.word)}
            if words:
                found[place] = words
        return found

    def _copies_with_values(self) -> Iterator[Span]:
        text = self.passage.plain.lower()
        facts = (fact for fact in self.record.worded if self.record.cells[fact].values)
        names = {fact.subject for fact in self.record.facts if re.search(r"\d", fact.subject)}
        for value in (
            {*(fact.value for fact in facts), *names}
            if len(text) == len(self.passage.plain)
            else ()
        ):
            if value.lower() in text and not re.match(r"(less|more) than|\W*\d+\W*$", value):
                copies = re.finditer(rf"(?<![\w.,-]){re.escape(value.lower())}(?!\w|[.,]\d)", text)
                yield from (copy.span() for copy in copies)

    def _typed(self, values: list[Stated], place: int) -> Iterator[Claim]:
        value = values[place]
        facts = self._facts_for(value, value.readings)
        if facts and values[place + 1 :]:
            facts += self._facts_for(value, days_between(value, values[place + 1]))
        if not facts and value.parts and all(self._facts_for(e, e.readings) for e in value.parts):
            yield from (Claim(e[:2], self._facts_for(e, e.readings), e) for e in value.parts)
        else:
            yield Claim(value[:2], facts or self._from_parts(value), value)

    def _facts_for(self, value: Stated, readings: Iterable[Value]) -> tuple[Fact, ...]:
        readings = list(readings)
        clause = self.passage.around(value[:2], self.passage.clauses)
        if FALLING.search(self.passage.plain, *clause):  # "fell 3.2%" is a change of -3.2%
            sizes = [each for each in readings if isinstance(each, Quantity) and each.value > 0]
            readings += [each._replace(value=-each.value) for each in sizes if not _is_warmth(each)]
        if value.form == ORDINAL and readings:
            readings += [Moment(day=int(readings[0][0] or 0))]
        cells, series = self.record.cells, self.record.is_series
        return tuple(
            fact
            for fact in (self.record.typed if readings else ())
            if any(is_given(each, cells[fact], series and bool(fact.rows)) for each in readings)
            if self._has_year(readings[0], fact)
        )

    def _has_year(self, said: Value, fact: Fact) -> bool:
        """If the fact lacks the year that the text gives, another must have it."""
        if not isinstance(said, Moment) or not said.year:
            return True
        cells = self.record.cells
        others = (cells[each] for each in (fact, *self.record.typed))
        return any(is_given(Quantity(said.year), cell) for cell in others)

    def _from_parts(self, value: Stated) -> tuple[Fact, ...]:
        """A date whose year, month and day are fields of their own."""
        said, found = value.readings[0], list[Fact]()
        if not isinstance(said, Moment) or not said.month or value.form != FIGURES:
            return ()
        for name, part in zip(("year", "month", "day"), said, strict=False):
            forms: list[Value] = [Quantity(part), Moment(**{name: part})] if part else []
            apart = [
                fact
                for fact in self.record.typed
                if name == "year" or name in fact.property or "part" in fact.property
                if any(is_given(form, self.record.cells[fact]) for form in forms)
            ]
            if forms and not apart:
                return ()
            found += apart
        return tuple(found)

    def _named(self) -> Iterator[Claim]:
        """Neighbouring words are one claim for as long as one fact has them all."""
        run, facts = list[int](), dict[Fact, None]()
        for place, term in enumerate((*self.passage.terms, None)):
            own = {} if not term or place in self._in_values else self._holders(place)
            if run and not (own.keys() & facts and place - run[-1] < 3) and (own or not term):
                terms = self.passage.terms
                if any(terms[i].kind != "number" and len(terms[i].word) > 1 for i in run):
                    yield Claim((terms[run[0]].start, terms[run[-1]].end), tuple(facts))
                run = []
            if own:
                facts = {fact: None for fact in facts if fact in own} if run else own
                run.append(place)

    def _holders(self, place: int) -> dict[Fact, None]:
        term = self.passage.terms[place]
        keys = sorted(term.keys) if term.states else []
        return {fact: None for key in keys for fact in self.record.by_key.get(key, ())}


def _is_warmth(value: Quantity) -> bool:
    """Temperatures "drop to 4°C", and keep their sign."""
    return bool(value.unit and value.unit.name in ("degC", "degF"))
