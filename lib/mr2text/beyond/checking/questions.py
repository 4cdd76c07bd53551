"""What the model is asked: a clause with the few facts that it is about, or the reverse."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, islice

from mr2text.english.values import Quantity
from mr2text.english.words import Span, spaced

from .claims import Claim
from .comparison import Comparison
from .contests import contest
from .evidence import stated
from .facts import Fact, in_sentences, without_aside
from .record import words_of
from .weighing import sort_of

_PRONOUN = re.compile(r"(?:\b(it|he|she|^they)|\b(?:its|his)|^her|^their)(?= )", re.IGNORECASE)
_PREFACE = re.compile(r"^Th(?:is|e) (?:record|entry|data|row) (?:describes|covers|shows|is for)")
_COMPARING = re.compile(
    r"\b(than|above|below|within|exceed\w*|(up|down) (from|by)|grew|rose|fell|short)\b"
)
_MOST_FACTS, _MOST_UNSTATED, _MOST_ROWS, _MOST_CLAUSES = 10, 5, 4, 3
_LONGEST = 160  # characters of a value


def hypotheses(found: Comparison) -> Iterator[tuple[Span, str]]:
    """Each clause, and its words with a name in place of its first pronoun."""
    own = (fact.subject for fact in found.facts if not fact.rows)
    subjects = list(dict.fromkeys(map(without_aside, own)))
    topic = subjects[0] if len(subjects) == 1 else ""
    for span in found.clauses:
        said = " ".join(found.plain[slice(*span)].split())
        said = _PREFACE.sub("This is", said)
        pronoun, named = _PRONOUN.search(said), _first_named(found, subjects, span)
        if named and not (pronoun and pronoun.start() == 0):
            topic = named
        elif pronoun and topic:
            name = topic if pronoun[1] else f"{topic}'s"
            said = said[: pronoun.start()] + name + said[pronoun.end() :]
        elif pronoun and not pronoun[1]:  # the premise cannot tell whose
            said = said[: pronoun.start()] + "the" + said[pronoun.end() :]
        yield span, said


def touches(found: Comparison, span: Span, fact: Fact) -> bool:
    own = found.places(fact.property) | found.places(found.wording(fact))
    return not own.isdisjoint(found.within(span))


def facts_for(found: Comparison, span: Span) -> list[Fact]:
    """Those that the clause touches and, if it has words of its own, those it may reword."""
    facts = [fact for fact in found.facts if not fact.is_only_a_name()] or found.facts
    places, reworded = set(found.within(span)), bool(found.unknown(span))
    words = found.claims.words_at(places)
    ranks: dict[Fact, float] = {}
    for fact in facts:
        label, share = words_of(found.label(fact)), len(found.places(found.wording(fact)) & places)
        named = len(label & words) / max(1, len(label)) or touches(found, span, fact) / 2
        if share or named or fact.is_kind():
            ranks[fact] = 2 * bool(share) + named
    if not any(ranks.values()):
        ranks = dict.fromkeys(facts, 0)
    few = sort_of(found) == "few"
    unstated = [
        fact for fact in facts if reworded and fact not in ranks and stated(found, fact) < 1
    ]
    if not few:
        unstated = [fact for fact in unstated if _can_be_reworded(found, fact)]
        ranks = _in_rows_named(found, span, ranks)
    kept = sorted(ranks, key=lambda fact: -ranks[fact])[:_MOST_FACTS]
    chosen = {*kept, *unstated[: _MOST_FACTS if few else _MOST_UNSTATED]}
    return [fact for fact in facts if fact in chosen]


def premise(found: Comparison, span: Span, facts: list[Fact]) -> str:
    """Values are spelt as the clause spells them: code has compared them already."""
    spelt = {
        fact.slot: _spelling(found, claim, fact)
        for claim in found.claims.inside(span)
        for fact in claim.facts
        if claim.value and len(found.record.cells[fact].values) and found.is_typed(fact)
        if sum(fact in each.facts for each in found.claims.inside(span)) == 1
    }
    told = [_told(found, fact, spelt.get(fact.slot)) for fact in facts]
    if sort_of(found) == "few":
        sentences = [in_sentences(told)]
    else:
        naming = [fact for fact in found.facts if fact.is_name() and not fact.rows][:1]
        own = [fact for fact in told if not fact.rows and fact not in naming]
        sentences = [_listed([*naming, *own]), *_rows(found, told)]
    sentences += _derived(found, span)
    act = spaced(found.alignment.mr.act)
    if facts and not found.places(act).isdisjoint(found.within(span)):
        sentences.append(f"We {act} {facts[0].subject or 'it'}.")  # as in "recommend"
    return " ".join(filter(None, sentences))


def is_in_doubt(found: Comparison, fact: Fact) -> bool:
    """Whether only the model can tell if the text states the fact."""
    if fact.is_name() or fact.is_topic() or fact.rows or found.is_vouched_for(fact):
        return False
    if sort_of(found) == "few":
        return stated(found, fact) < 1 or found.is_shared(fact)
    return stated(found, fact) < 1 and _can_be_reworded(found, fact)


def clauses_for(found: Comparison, fact: Fact, clauses: Mapping[Span, str]) -> list[Span]:
    """The clauses that could state a fact: those that touch it, or have words of their own."""
    touching = [span for span in clauses if touches(found, span, fact)]
    strange = sorted(clauses, key=lambda span: -len(found.unknown(span)))
    strange = [span for span in strange if found.unknown(span) and span not in touching]
    valued = found.places(found.wording(fact))
    touching.sort(key=lambda span: valued.isdisjoint(found.within(span)))
    few = sort_of(found) == "few"
    kept = [*touching, *strange][:_MOST_CLAUSES] if few else (touching or strange)[:1]
    if few and kept and not any(without_aside(fact.subject) in clauses[span] for span in kept):
        naming = (span for span in clauses if _first_named(found, [fact.subject], span))
        kept += islice(naming, 1)
    return sorted({*kept})


def as_text(clauses: Iterable[str]) -> str:
    return " ".join(re.sub(r"(?<=\w)$", ".", clause) for clause in clauses)


def claim_of(found: Comparison, fact: Fact) -> str:
    return fact.sentence() if sort_of(found) == "few" else _listed([fact])


def _can_be_reworded(found: Comparison, fact: Fact) -> bool:
    """A figure or a code cannot be put in other words."""
    return not fact.is_code() and (not found.is_typed(fact) or fact.value == "0")


def _listed(facts: list[Fact]) -> str:
    """The keys of a wide record are too terse to be made into verbs."""
    values: dict[str, list[str]] = {}
    for fact in facts:
        is_plain = fact.polarity() is None and not fact.is_topic() and not fact.is_denied()
        alone = fact._replace(subject="", property=spaced(fact.slot.name.rpartition(".")[2]))
        said = f"The {fact.property} is" if is_plain else alone.sentence()
        values.setdefault(said, []).extend([fact.value] * is_plain)
    return " ".join(f"{said} {' and '.join(own)}." if own else said for said, own in values.items())


def _first_named(found: Comparison, subjects: list[str], span: Span) -> str:
    here = set(found.within(span))
    named = [(min(own), -len(own), each) for each in subjects if (own := found.places(each) & here)]
    return min(named)[-1] if named else ""


def _spelling(found: Comparison, claim: Claim, fact: Fact) -> str:
    """Less a period that the data does not give, and with a sign that the text puts in words."""
    said, cell = found.plain[slice(*claim.span)], found.record.cells[fact]
    units = (*cell.guesses, *(each.unit for each in cell.values if isinstance(each, Quantity)))
    if (
        not any(unit and (unit.per or "/" in unit.dimension) for unit in units)
        and not claim.is_key()
    ):
        said = re.sub(r"(?<=\d) (per|an?|each) .*", "", said)
    is_fall = fact.value[0] in "-−" and not re.match("[-−–]|minus", said)
    return f"down {said}" if is_fall else said


def _told(found: Comparison, fact: Fact, spelling: str | None) -> Fact:
    if spelling and spelling != fact.value and not fact.is_name():
        return fact._replace(property=found.label(fact), value=spelling)
    names = found.names(fact)
    return fact._replace(value=f"{names[0]} ({fact.value})" if names else fact.value[:_LONGEST])


def _in_rows_named(found: Comparison, span: Span, ranks: dict[Fact, float]) -> dict[Fact, float]:
    """Of a table, only the rows that most of the clause's claims could be in."""
    votes: dict[object, float] = {}
    for claim in found.claims.inside(span):
        rows = {fact.rows[0] for fact in claim.facts if fact.rows}
        for row in rows:
            votes[row] = votes.get(row, 0) + 1 / len(rows)
    for fact in (fact for fact in ranks if fact.rows):
        votes.setdefault(fact.rows[0], 0)
    best = sorted(votes, key=lambda row: (-votes[row], str(row)))[:_MOST_ROWS]
    best = [row for row in best if votes[row] >= votes[best[0]] / 3]
    return {fact: rank for fact, rank in ranks.items() if not fact.rows or fact.rows[0] in best}


def _rows(found: Comparison, told: list[Fact]) -> Iterator[str]:
    """A sentence for each row, with its facts that are told, and its names and words."""
    own = {fact.slot: fact for fact in told}
    for table, row in dict.fromkeys(fact.rows[0] for fact in told if fact.rows):
        cells = found.record.tables[table][table, row]
        shown = [
            own.get(fact.slot, fact)
            for fact in cells
            if fact.slot in own
            or not (fact.is_code() or (found.record.cells[fact].is_whole and len(cells) > 6))
        ]
        outer = set(spaced(table.replace(".", " ")).split())
        labels = ([word for word in f.property.split() if word not in outer] for f in shown)
        parts = (" ".join([*label, f.value]) for label, f in zip(labels, shown[:8], strict=False))
        yield f"One of the {spaced(table.rpartition('.')[2]) or 'rows'} has {', '.join(parts)}."


def _derived(found: Comparison, span: Span) -> Iterator[str]:
    for (start, end), derived in found.values.follows.items():
        if span[0] <= start < span[1]:
            yield f"The {derived.name} is {found.plain[start:end]}."
    yield from _comparisons(found, span)
    sides = contest(found.claims) if found.claims.inside(span) else []
    if any(fact in claim.facts for claim in found.claims.inside(span) for fact, _ in sides):
        (winner, most), (loser, fewest) = sides
        verb = "drew with" if most.value == fewest.value else "beat"
        yield f"{winner.value} {verb} {loser.value} {most.value}-{fewest.value}."


def _comparisons(found: Comparison, span: Span) -> Iterator[str]:
    """The model cannot tell which of two numbers is larger, so it is told."""
    if not _COMPARING.search(found.plain, *span):
        return
    claimed = (claim.facts[0] for claim in found.claims.inside(span) if claim.value and claim.facts)
    taken = (
        f
        for at, each in found.values.follows.items()
        if span[0] <= at[0] < span[1]
        for f in each.facts[:2]
    )
    cells = {
        fact: found.record.cells[fact].values[0]
        for fact in (*claimed, *taken)
        if found.record.cells[fact].values
    }
    for (one, a), (other, b) in islice(combinations(cells.items(), 2), 3):
        if (
            isinstance(a, Quantity)
            and isinstance(b, Quantity)
            and a.unit == b.unit
            and a.value != b.value
        ):
            labels = [found.record.cells[fact].label for fact in (one, other)]
            if labels[0] != labels[1]:
                way = "higher than" if a.value > b.value else "lower than"
                yield f"The {labels[0]} is {way} the {labels[1]}."
