"""The examples' own sentences for one fact, to be said when a model has left that fact out."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from mr2text.beyond.checking.check import Checker
from mr2text.beyond.checking.facts import Fact, facts_of
from mr2text.data import Example
from mr2text.english.finding import copies_of
from mr2text.english.grammar import article_for, is_plural
from mr2text.english.sentences import sentences_of

from .judging.copies import items_in, parts_of
from .judging.wordings import key_of

_NAME, _VALUE, _EITHER = "{name}", "{value}", "{either}"  # the last lists its items with "or"
_KEPT = 3  # sayings for a fact
_VERB = r"(?:[a-z]+[^\Ws]s|is|can|will|[a-z]+n['’]t)\b"
_JOINT = re.compile(r"(?:,? (?:and|but|though|that|which)|[,;]) (?:it )?")
_CLAUSES = re.compile(r", (?:and|but|though) |; ")

Sayings = Mapping[str, Sequence[str]]  # the commonest first


def sayings_of(examples: Sequence[Example], judge: Checker) -> dict[str, list[str]]:
    """Each sentence or predicate that the judge passes for one fact alone."""
    texts = list(map(_nameless, examples))
    opening = rf"(?:\b[Ii]t|{_NAME}) ({_VERB})"
    verbs = {verb for text in texts for verb in re.findall(opening, text)} | {"is", "has"}
    seen: dict[str, Counter[str]] = {}
    for example, text in zip(examples, texts, strict=True):
        facts = facts_of(example.mr)
        names = [place for place, fact in enumerate(facts) if fact.is_name()]
        for saying in dict.fromkeys(_statements(text, verbs, " ".join(f.value for f in facts))):
            said = saying.replace(_NAME, facts[0].subject)
            missing = judge(example.mr, said).missing
            own = [n for n, f in enumerate(facts) if f.slot.name not in missing and n not in names]
            for place in own:
                found = judge(example.mr.only([*names, place]), said)
                shown = facts[place].slot.name in judge(found.mr, "").missing
                if shown and not found.objections and (kept := _pattern(saying, facts[place])):
                    seen.setdefault(kept[0], Counter())[kept[1]] += 1
    gaps = {key: _EITHER if _offers_a_choice(examples, key) else _VALUE for key in seen}
    return {
        key: [each.replace(_VALUE, gaps[key]) for each, _ in own.most_common(_KEPT)]
        for key, own in seen.items()
    }


def _offers_a_choice(examples: Sequence[Example], name: str) -> bool:
    lists = ((items_in(value), each.text) for each in examples for value in each.mr.values(name))
    ends = [(items[-1], text) for items, text in lists if items[1:]]
    return 2 * sum(f" or {last}" in text for last, text in ends) > len(ends)


def said_as_in(sayings: Sayings, fact: Fact) -> Iterator[str]:
    for saying in (*sayings.get(_exact(fact), ()), *sayings.get(_any(fact), ())):
        before, gap, after = saying.partition(_EITHER if _EITHER in saying else _VALUE)
        before, after = (each.replace(_NAME, fact.subject) for each in (before, after))
        items = parts_of(fact) if gap else []
        if gap and (article := re.search(r"\b[Aa]n? $", before)):
            before, alone = before[: article.start()], after[:1] in ".,"
            items = [_with_article(each, alone) for each in items]
        joint = " or " if gap == _EITHER else " and "
        listed = joint.join(filter(None, (", ".join(items[:-1]), *items[-1:])))
        text = before + listed + after
        yield text if text.startswith(fact.subject or "\0") else text[0].upper() + text[1:]


def _with_article(item: str, alone: bool) -> str:
    counted = alone and (is_plural(item) or item[0].isdigit())
    return item if counted else f"{article_for(item)} {item}"


def _nameless(example: Example) -> str:
    name = next((fact.value for fact in facts_of(example.mr) if fact.is_name()), "")
    return example.text.replace(name, _NAME) if name else example.text


def _statements(text: str, verbs: Collection[str], values: str) -> Iterator[str]:
    """Each sentence, each of its clauses, and each of their predicates as a sentence of its own."""
    for start, end in sentences_of(text.replace(_NAME, _NAME.upper())):
        if text[end - 1] == ".":
            yield text[start:end]
            clauses = _CLAUSES.split(text[start : end - 1])
            for clause in (
                clauses if all(set(each.split()[1:]) & {*verbs, "are"} for each in clauses) else ()
            ):
                yield f"{clause[0].upper()}{clause[1:]}."
            yield from _predicates(text[start : end - 1], verbs, values)


def _predicates(sentence: str, verbs: Collection[str], values: str) -> Iterator[str]:
    """ "It weighs 2 kg and comes with a lid" has two. A word that may be a verb only ends one."""
    if not (subject := re.search(rf"(?:^It|{_NAME}) (?={_VERB})", sentence)):
        return
    starts, ends = [subject.end()], []
    for joint in _JOINT.finditer(sentence, subject.end()):
        word, _, rest = sentence[joint.end() :].partition(" ")
        likely = " and " in joint[0] and rest and re.fullmatch(_VERB, word) and word not in values
        if word in verbs or likely:
            starts.append(joint.end())
            ends.append(joint.start())
    for start, end in zip(starts, [*ends, len(sentence)], strict=True):
        if sentence[start:].partition(" ")[0] in verbs:
            yield f"It {sentence[start:end]}."


def _pattern(saying: str, fact: Fact) -> tuple[str, str] | None:
    """Its key, and the saying with a gap for a copied value, which may not be the subject."""
    spans = sorted(span for part in parts_of(fact) for span in copies_of(part, saying))
    if not spans or fact.value == "1":
        return None if len(parts_of(fact)) > 1 else (_exact(fact), saying)
    before, after = saying[: spans[0][0]], saying[spans[-1][1] :]
    return (_any(fact), before + _VALUE + after) if len(before) > len("The ") else None


def _exact(fact: Fact) -> str:
    return key_of(fact, fact.value)


def _any(fact: Fact) -> str:
    """A 1 takes a singular, so no other figure's saying suits it."""
    return fact.slot.name if parts_of(fact) and fact.value != "1" else ""
