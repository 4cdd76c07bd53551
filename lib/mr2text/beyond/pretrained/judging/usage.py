"""What a few examples show of their wording: enough to judge a text that imitates them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from statistics import fmean

from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.evidence import STATED
from mr2text.beyond.checking.facts import Fact, facts_of
from mr2text.beyond.checking.words import compare
from mr2text.data import MR, Example
from mr2text.english.negation import is_negator
from mr2text.english.sentences import is_closed
from mr2text.english.terms import GRADES, Term, terms_of
from mr2text.english.words import spaced

from .copies import copied_places, copies_in, occurrences, own_places, parts_of
from .wordings import Row, key_of, learnt, matches

_MOST_READ = 3000  # examples; more add only rare words
_MOST_FOR_PHRASES = _SMALL_TABLE = 200
_CHANCE = 0.01  # that a cue comes with its value by accident
_USUALLY = 0.8
_OFTEN = 0.2
_LEAST_ROWS = 5  # that have a slot, before it is given up as one that texts do not show


@dataclass(frozen=True)
class Usage:
    slots: list[str]  # in their usual order
    acts: list[str]
    copied: list[str]  # slots whose values the texts repeat letter for letter
    restated: list[str] = field(default_factory=list)  # slots that a text may state twice
    unchecked: list[str] = field(default_factory=list)  # slots that the texts hardly ever show
    questions: list[str] = field(default_factory=list)  # acts whose texts usually ask
    free: list[str] = field(default_factory=list)  # words that state nothing: "offers", "clock"
    rare: list[str] = field(default_factory=list)  # the same, but seen only once
    cues: dict[str, list[str]] = field(default_factory=dict)  # for `slot=value`, its other words
    whole: list[str] = field(default_factory=list)  # slots whose values' every word is stated
    phrases: dict[str, list[str]] = field(default_factory=dict)  # where no one word is a cue
    # Only of a small table, whose model keeps to its examples' words:
    sayings: dict[str, list[str]] = field(default_factory=dict)  # sentences for one fact
    runs: list[str] = field(default_factory=list)  # of words, for the test of soundness
    varied: bool = False  # they seldom share a wording, so that test can only flag, and not choose
    lead: str = ""  # for varied examples, how each text begins: "The {name} is"
    # Of any table:
    closed: bool = False  # whether the texts usually end as sentences do, and not as titles

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Usage":
        acts = sorted({act.act for each in examples for act in each.mr.acts or [each.mr]})
        sample = examples[:: 1 + len(examples) // _MOST_READ]
        usage = cls(_in_order(each.mr for each in examples), acts, sorted(copied_slots(sample)))
        readings = [compare(None, each.mr, each.text) for each in sample]
        usage = _with_words(replace(usage, restated=_restated(sample)), readings)
        closed = sum(is_closed(each.text) for each in sample) >= _USUALLY * len(sample)
        usage = replace(usage, whole=_whole(readings), closed=closed)
        usage = replace(usage, phrases=_phrases(usage, readings[:_MOST_FOR_PHRASES]))
        if usage.phrases:  # their words are not free
            usage = replace(_with_words(usage, readings), cues=usage.cues)
        return replace(usage, unchecked=_unchecked(usage, readings), questions=_questions(sample))

    def is_small_table(self, rows: int) -> bool:
        return rows <= _SMALL_TABLE and len(self.acts) == 1

    def is_worded(self, found: Comparison, fact: Fact) -> bool:
        """Whether the text has the fact's own words, or those that the examples use for it."""
        least = 1 if fact.slot.name in self.whole and parts_of(fact) else STATED
        phrased = {key for key, _ in self.phrased(found, fact.slot.name)}
        return all(
            key_of(fact, phrase) in phrased
            or self.cued(found, fact, phrase)
            or _has_words(found, fact, phrase, least)
            for phrase in self.wording(fact)
        )

    def cued(self, found: Comparison, fact: Fact, phrase: str) -> set[int]:
        """The places of the cues for one of the fact's phrases. A denied cue says no yes."""
        cues, denied = self.cues.get(cue_key(fact, phrase), ()), fact.polarity() is False
        places = (place for place, term in enumerate(found.terms) if written(found, term) in cues)
        return {
            i for i in places if denied or found.terms[i].kind == "negator" or not found.denial([i])
        }

    def cued_for(self, found: Comparison, name: str) -> set[int]:
        own = (fact for fact in found.facts if fact.slot.name == name)
        return {i for fact in own for it in self.wording(fact) for i in self.cued(found, fact, it)}

    def phrased(self, found: Comparison, name: str) -> list[tuple[str, range]]:
        """Where the text has a phrase for any value of the slot, the record's or another."""
        own = {key: each for key, each in self.phrases.items() if key.startswith(f"{name}=")}
        if not own:
            return []
        cues = {word for key in self.cues if key.startswith(f"{name}=") for word in self.cues[key]}
        return matches(found, own, {i for i, word in enumerate(found.words) if word in cues})

    def keys_for(self, found: Comparison, name: str) -> set[str]:
        own = (fact for fact in found.facts if fact.slot.name == name)
        return {key_of(fact, phrase) for fact in own for phrase in self.wording(fact)}

    def wording(self, fact: Fact) -> list[str]:
        """The phrases that state a fact: its values or, for a yes or a no, its property."""
        if parts := parts_of(fact):
            return parts
        # "Linux release" is not stated by "released", which serves the release year.
        others = {word for name in self.slots if name != fact.slot.name for word in _words(name)}
        own = " ".join(word for word in fact.property.split() if word not in others)
        return [own if any(term.states for term in terms_of(own)) else fact.property]

    def unexplained(self, found: Comparison) -> list[Term]:
        """The terms that are neither a copy, nor a property's name, nor part of another value."""
        mr, known = found.alignment.mr, copied_places(found)
        known |= {place for act in (mr, *mr.acts) for place in found.places(spaced(act.act))}
        for fact in found.facts:
            known |= found.places(fact.property)
            if fact.slot.name not in self.copied:
                known |= found.places(fact.value) if parts_of(fact) else set()
            if fact.polarity() is False:
                negators = (found.negator(i, i) for i in found.places(self.wording(fact)[0]))
                known |= {place for place in negators if place is not None}
        for _, at in (each for name in self.slots for each in self.phrased(found, name)):
            known |= {place for place in (*at, found.negator(at[0], at[-1])) if place is not None}
        terms = enumerate(found.terms)
        return [t for i, t in terms if i not in known and (t.states or t.kind == "negator")]


def oddness(examples: Sequence[Example]) -> list[int]:
    """For each example, how many of its words neither its data nor another example has."""
    usage = Usage([], [], [])
    readings = (compare(None, each.mr, each.text) for each in examples)
    words = [{written(found, term) for term in usage.unexplained(found)} for found in readings]
    seen = Counter(word for own in words for word in own)
    return [sum(seen[word] == 1 for word in own) for own in words]


def copied_slots(examples: Sequence[Example]) -> set[str]:
    """The slots whose values the texts usually repeat."""
    given, found = Counter[str](), Counter[str]()
    for example in examples:
        spans = occurrences(example.mr, example.text)
        # "A bathroom" is as good a copy of 1 as "two" is of 2.
        for fact in (fact for fact in facts_of(example.mr) if fact.value != "1"):
            for part in [fact.value] if spans.get(fact.value) else parts_of(fact):
                given[fact.slot.name] += 1
                found[fact.slot.name] += bool(spans.get(part))
    return {name for name, count in given.items() if found[name] >= _USUALLY * count}


def cue_key(fact: Fact, phrase: str) -> str:
    return f"{fact.slot.name}={phrase if parts_of(fact) else fact.value}"


def written(found: Comparison, term: Term) -> str:
    return term.word or found.text[term.start : term.end].lower()


def _with_words(usage: Usage, readings: Sequence[Comparison]) -> Usage:
    """A word is a cue if it comes with one value, and where that value's own words are absent."""
    seen, as_value = Counter[str](), Counter[str]()
    graded, rows = set[str](), Counter[str]()
    beside, instead = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for found in readings:
        words = {written(found, term) for term in usage.unexplained(found)}
        seen.update(words)
        phrases = [(fact, phrase) for fact in found.facts for phrase in usage.wording(fact)]
        places = {place for _, phrase in phrases for place in found.places(phrase)}
        as_value.update({written(found, found.terms[place]) for place in places} - words)
        reworded = {
            cue_key(fact, phrase)
            for fact, phrase in phrases
            if fact.slot.name not in usage.copied and found.share(phrase) < STATED
        }
        rows.update(keys := {cue_key(*each) for each in phrases})
        beside.update(product(keys, words))
        instead.update(product(reworded, words))
        graded |= {
            name for name, _, value in (k.rpartition("=") for k in reworded) if value in GRADES
        }
    cues: dict[str, list[str]] = {}
    for (key, word), count in sorted(instead.items()):
        uses = seen[word] + as_value[word]  # "centre" is no cue for the riverside
        telling = (rows[key] / len(readings)) ** beside[key, word] < _CHANCE or count == rows[key]
        telling &= not is_negator(word)  # it may deny anything
        if telling and count >= max(2, seen[word] / 2) and beside[key, word] >= _USUALLY * uses:
            cues.setdefault(key, []).append(word)
    for name, grade in product(sorted(graded), GRADES):
        own = cues.setdefault(f"{name}={grade}", [])
        own += [word for word in GRADES[grade] if word not in own]
    cued = {word for words in cues.values() for word in words}
    idle = sorted(word for word in seen.keys() - cued if 2 * seen[word] >= as_value[word])
    least = max(2, len(readings) // 500)
    free, rare = [w for w in idle if seen[w] >= least], [w for w in idle if seen[w] < least]
    # Where the texts keep to a fixed stock of words, a rare one is suspect.
    return replace(usage, free=free, rare=rare * (2 * len(rare) >= len(readings)), cues=cues)


def _phrases(usage: Usage, readings: Sequence[Comparison]) -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = {}
    for name in (name for name in usage.slots if name not in usage.copied):
        phrases |= learnt([_row(usage, found, name) for found in readings])
    return phrases


def _row(usage: Usage, found: Comparison, name: str) -> Row:
    """A yes or a no is unsaid if its own words seem to say the opposite."""
    row = Row(found, usage.keys_for(found, name), set(), set(), usage.cued_for(found, name))
    for fact in (fact for fact in found.facts if fact.slot.name == name):
        for phrase in usage.wording(fact):
            places = own_places(found, phrase) if fact.polarity() is not None else []
            row.named.update(places)
            against = any((found.negator(i, i) is None) != fact.polarity() for i in places[:1])
            worded = usage.cued(found, fact, phrase) or _has_words(found, fact, phrase, STATED)
            if against or not worded:
                row.unsaid.add(key_of(fact, phrase))
    return row


def _has_words(found: Comparison, fact: Fact, phrase: str, least: float) -> bool:
    has_place = bool(parts_of(fact) or own_places(found, phrase))
    return has_place and found.share(phrase) >= least


def _whole(readings: Sequence[Comparison]) -> list[str]:
    """Such a value may be a list with nothing but spaces, or "and", between its items."""
    shares: dict[str, list[float]] = {}
    for found in readings:
        for fact in found.facts:
            long = (part for part in parts_of(fact) if " " in part)
            shares.setdefault(fact.slot.name, []).extend(map(found.share, long))
    return sorted(name for name, own in shares.items() if own.count(1) >= _USUALLY * len(own))


def _unchecked(usage: Usage, readings: Sequence[Comparison]) -> list[str]:
    """Slots, and `slot=no` where the texts speak only of a yes."""
    shown: dict[str, list[bool]] = {}
    for found in readings:
        for fact in found.facts:
            for key in [fact.slot.name] + [key_of(fact, "")] * (fact.polarity() is False):
                shown.setdefault(key, []).append(usage.is_worded(found, fact))
    enough = {name: each for name, each in shown.items() if len(each) >= _LEAST_ROWS}
    rare = {name for name, each in enough.items() if fmean(each) < _OFTEN}
    return sorted(rare - {f"{name}=no" for name in rare})


def _questions(examples: Sequence[Example]) -> list[str]:
    asks: dict[str, list[bool]] = {}
    for each in examples:
        asks.setdefault(each.mr.act, []).append("?" in each.text)
    return sorted(act for act, each in asks.items() if fmean(each) >= _USUALLY)


def _restated(examples: Sequence[Example]) -> list[str]:
    twice: dict[str, list[bool]] = {}
    for each in examples:
        counts = Counter(copy[:2] for copy in copies_in(each.mr, each.text))
        for (name, _), count in counts.items():
            twice.setdefault(name, []).append(count > len(each.mr.values(name)))
    return sorted(name for name, each in twice.items() if name and fmean(each) > _OFTEN)


def _in_order(mrs: Iterable[MR]) -> list[str]:
    """Each slot after all those that it was seen to follow, as far as that can be."""
    order: list[str] = []
    for names in sorted({tuple(slot.name for slot in mr.slots) for mr in mrs}, key=_longest_first):
        for number, name in enumerate(names):
            if name not in order:
                order.insert(max((order.index(n) + 1 for n in names[:number]), default=0), name)
    return order


def _longest_first(names: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
    return -len(names), names


def _words(name: str) -> Iterator[str]:
    return iter(spaced(name).split())
