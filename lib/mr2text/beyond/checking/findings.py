"""What code can tell of a text's values: a fault where it is sure, and otherwise a doubt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mr2text.english.dates import Moment
from mr2text.english.values import ABOUT, FIGURES, WORDS, Quantity, Value
from mr2text.english.words import Span

from .amounts import amounts_of, could_be, is_bounded, is_given, is_near
from .check import CONTRADICTED, UNVERIFIABLE, Fault
from .claims import Claim, Claims
from .counting import counts, is_some_count
from .derived import Derived, derivation
from .facts import Fact
from .record import terms_in

SURE = "sure"
OTHER_LABEL, MISCOUNT = "a value under another's label", "a miscount"
UNCUED, UNPLACED = "a sum that nothing announces", "a small number that the data lacks"
_SCALE = re.compile(r"(?:out of (?:a possible )?|/ ?|per |scale of \w+ to )$")


class Finding(NamedTuple):
    sign: str  # SURE, or the name of a weight
    fault: Fault


class Values:
    """The verdict on each typed claim. `follows` has those that are no fact, but are right."""

    def __init__(self, claims: Claims) -> None:
        self._claims, self._record, self._text = claims, claims.record, claims.passage.text
        self.follows: dict[Span, Derived] = {}
        self._windows = {claim: claims.window(claim) for claim in claims.all}
        self._hits = {claim: claims.words_at(own) for claim, own in self._windows.items()}
        # A column is settled if a claim beside its label has its value.
        self._settled = {
            fact.property
            for claim, words in self._hits.items()
            for fact in claim.facts
            if words & self._record.labels[fact.property]
            if not self._outranked(claim, set())
        }
        self.findings = [each for claim in claims.typed for each in self._judged(claim)]

    def confirmed(self) -> Iterator[Span]:
        """The values that are the data's, beside their own labels, and of no table."""
        for claim in (claim for claim in self._claims.typed if not self.rival(claim)):
            own = (self._record.labels[fact.property] for fact in claim.facts if not fact.rows)
            if any(self._hits[claim] & label for label in own):
                yield claim.span

    def rival(self, claim: Claim) -> Fact | None:
        """A fact of the claim's type whose label is beside it, more fully than the claim's own."""
        return self._outranked(claim, self._settled)

    def _outranked(self, claim: Claim, settled: set[str]) -> Fact | None:
        words, labels, cells = self._hits[claim], self._record.labels, self._record.cells
        said = {place: self._claims.labels.get(place, set()) for place in self._windows[claim]}

        def naming(column: str) -> set[int]:
            return {place for place, own in said.items() if own & labels[column]}

        if self._counts_its_row(claim):
            return None
        own = [naming(name) for name in {fact.property for fact in claim.facts}]
        measured, rivals = self._measured_in(claim), []
        for name, (fact, *_) in self._record.columns.items() if words else ():
            hit, cell = words & labels[name] and naming(name), cells[fact]
            if not hit or not all(each < hit for each in own) or fact.is_code() or fact.is_name():
                continue
            if claim.value:
                fits = cell.is_whole and any(could_be(each, cell) for each in claim.value.readings)
                fits &= not measured or name in measured
                fits &= not (own and name in settled) or self._record.is_series
                fits &= (
                    len({type(each) for each in cell.values}) == 1 or claim.is_key()
                )  # no timestamp
            else:  # words stand beside many labels by chance, but seldom beside a longer one
                fits = not cell.is_whole and all(own) and labels[name] <= words
            if fits and fact.polarity() is None:
                rivals.append((len(hit), name not in settled, -len(labels[name]), name))
        return self._record.columns[max(rivals)[-1]][0] if rivals else None

    def _counts_its_row(self, claim: Claim) -> bool:
        """ "Two vegetarians" is the figure of the row that the next word names."""
        rows = {fact.rows for fact in claim.facts if fact.rows}
        after = (each for each in self._claims.named if each.span[0] == claim.span[1] + 1)
        named = {fact.rows for each in after for fact in each.facts}
        return bool(claim.value) and len(named) == 1 and named <= rows

    def _measured_in(self, claim: Claim) -> set[str]:
        """The columns that are known to have the dimension of the claim's unit."""
        readings = claim.value.readings if claim.value else ()
        if not (said := {e.unit.dimension for e in readings if isinstance(e, Quantity) and e.unit}):
            return set()
        cells = ((name, self._record.cells[own[0]]) for name, own in self._record.columns.items())
        measured = {
            name
            for name, cell in cells
            for unit in (*cell.guesses, *(e.unit for e in cell.values if isinstance(e, Quantity)))
            if unit and unit.dimension in said
        }
        # In a small record, a column with no known unit may be the one that is meant.
        is_own = any(fact.property in measured for fact in claim.facts)
        return measured if is_own or self._record.is_series else set()

    def _judged(self, claim: Claim) -> Iterator[Finding]:
        assert claim.value
        said, rival = claim.value.readings[0], self.rival(claim)
        spelt_one = self._claims.seldom_counts(claim)
        if spelt_one and (claim.facts or self._record.is_series):
            return
        fair = counts(self._claims, claim)
        if counted := next(
            (e for e in fair if isinstance(said, Quantity) and is_near(said, e.amount)), None
        ):
            self.follows[claim.span] = counted
        elif fair and fair[0].facts and not self._is_labelled(claim):
            reason = f"the {fair[0].name} in the data is {fair[0].amount}"
            field = fair[0].facts[0].slot.name
            yield Finding(MISCOUNT, Fault.at(self._text, claim.span, reason, CONTRADICTED, field))
        elif claim.facts and not rival:
            yield from self._reversed(claim)
        elif rival and (within := self._within_column(claim, rival)):
            self.follows[claim.span] = within
        elif not claim.facts and (negated := self._other_sign(said)):
            yield Finding(SURE, self._against(claim, negated))
        elif (
            (found := derivation(self._claims, claim)) and found[1] and not self._is_swapped(claim)
        ):
            self.follows[claim.span] = found[0]
        elif claim.facts:
            yield Finding(OTHER_LABEL, self._against(claim, rival))
        elif found and (not rival or self._record.tables):
            self.follows[claim.span] = found[0]
            yield Finding(UNCUED, self._against(claim, rival or self._of_its_type(claim)))
        elif not self._is_no_claim(claim):
            small = is_some_count(self._record, claim) or claim.value.form != FIGURES
            sure = not small or (rival and not spelt_one and not self._record.tables)
            fault = self._against(claim, rival or self._of_its_type(claim))
            if sure or not spelt_one:
                yield Finding(SURE if sure else UNPLACED, fault)

    def _is_swapped(self, claim: Claim) -> bool:
        """Whether it is one field's value, right before another's label."""
        after = self._claims.passage.within(claim.span).stop
        return bool(claim.facts) and after in self._claims.labels and not self._record.is_series

    def _other_sign(self, said: Value) -> Fact | None:
        if not isinstance(said, Quantity) or self._record.is_series:
            return None
        cells, other = self._record.cells, said._replace(value=-said.value)
        return next((fact for fact in self._record.typed if is_given(other, cells[fact])), None)

    def _is_labelled(self, claim: Claim) -> bool:
        """Whether a field gives the count, as `cards: 3` or a row's `quantity` does."""
        words, labels = self._hits[claim], self._record.labels
        sentence = self._claims.passage.around(claim.span, self._claims.passage.sentences)
        rows = {
            f.rows for each in self._claims.inside(sentence) if not each.value for f in each.facts
        }
        return any(
            (words & labels[fact.property] and not fact.rows)
            or (fact.rows in rows and not self._record.is_series)
            or not (fact.rows or self._record.is_series)
            for fact in claim.facts
        )

    def _within_column(self, claim: Claim, rival: Fact) -> Derived | None:
        """A bound that holds, or a round figure among a series' values."""
        assert claim.value
        facts, cells = self._record.columns[rival.property], self._record.cells
        for said in (each for each in claim.value.readings if isinstance(each, Quantity)):
            given = (
                (f, each)
                for f in facts
                for each in cells[f].values[:1]
                if isinstance(each, Quantity)
            )
            amounts = [
                a
                for f, each in given
                if not each.bound
                for a in list(amounts_of(each, cells[f].guesses, said.unit))[:1]
            ]
            is_round = said.step == 1 and any(amount % 1 for amount in amounts)
            rough = len(facts) > 3 and (said.bound == ABOUT or is_round)
            among = rough and amounts and min(amounts) - 1 <= said.value <= max(amounts) + 1
            if among or any(is_bounded(said, amount) for amount in amounts):
                return Derived(said.value, cells[rival].label, (rival,), is_rough=True)
        return None

    def _is_no_claim(self, claim: Claim) -> bool:
        """The 5 of "4.6 out of 5", and a number that is part of a key or a code of the data."""
        assert claim.value
        said, passage = claim.value.readings[0], self._claims.passage
        own = [i for i in passage.within(claim.span) if passage.terms[i].kind != "sign"]
        if isinstance(said, Moment):
            named = (not passage.terms[i].keys.isdisjoint(self._record.by_key) for i in own)
            return all(place in self._claims.labels for place in own) or (
                not said.day and all(named)
            )
        if claim.value.form == WORDS and passage.plain.startswith(" of the ", claim.span[1]):
            return bool(self._record.tables)  # code cannot tell which rows "three of the days" are
        if said.value in (5, 10, 100) and _SCALE.search(passage.plain, 0, claim.span[0]):
            return True
        keys = {
            key
            for place in own
            if passage.terms[place].kind == "number"
            for key in passage.terms[place].keys
        }
        worded = self._record.cells
        phrases = {
            *self._record.columns,
            *(
                f.value
                for f in worded
                if re.search(r"[^\W\d]-?\d", f.value)
                and "://" not in f.value
                and not re.search(r"\dT\d", f.value)
            ),
        }
        phrases |= {fact.subject for fact in self._record.facts}
        return any(keys & term.keys for phrase in phrases for term in terms_in(phrase))

    def _reversed(self, claim: Claim) -> Iterator[Finding]:
        """ "1-3" for 3-1."""
        pair = re.compile(r"(\d+)[-–](\d+)\b").match(self._text, claim.span[0])
        given = (re.fullmatch(r"(\d+) ?[-–:] ?(\d+)", fact.value) for fact in claim.facts)
        turned = [
            each and pair and each.groups() == pair.groups()[::-1] != pair.groups()
            for each in given
        ]
        if pair and all(turned):
            yield Finding(
                OTHER_LABEL if self._record.tables else SURE,
                self._against(claim._replace(span=pair.span()), claim.facts[0]),
            )

    def _of_its_type(self, claim: Claim) -> Fact | None:
        """A fact that no claim has, and that has the claim's dimension or its figure."""
        assert claim.value
        said, cells = claim.value.readings[0], self._record.cells
        taken = {fact for each in self._claims.typed for fact in each.facts}
        for fact in (fact for fact in self._record.typed if fact not in taken and not fact.rows):
            given = cells[fact].values[0]
            if isinstance(said, Moment) or isinstance(given, Moment):
                if isinstance(said, Moment) and could_be(said, cells[fact]):
                    return fact
            elif abs(said.value) == abs(given.value) or (
                said.unit and given.unit and could_be(said, cells[fact])
            ):
                return fact
        return None

    def _against(self, claim: Claim, fact: Fact | None) -> Fault:
        if fact:
            return against(self._text, claim.span, fact)
        what = "date or time" if claim.is_key() else "number"
        return Fault.at(self._text, claim.span, f"the data has no such {what}", UNVERIFIABLE)


def against(text: str, span: Span, fact: Fact) -> Fault:
    return Fault.at(text, span, reason_of(fact), CONTRADICTED, fact.slot.name)


def reason_of(fact: Fact) -> str:
    return f"the data {'denies' if fact.is_denied() else 'has'} {fact.slot.name}: {fact.slot.value}"
