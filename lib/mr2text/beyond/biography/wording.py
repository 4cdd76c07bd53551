"""From a sentence with placeholders to English: tense, values, lists and punctuation."""

from collections.abc import Sequence

from mr2text.english.finding import holds
from mr2text.english.grammar import article_for
from mr2text.english.plain import VALUE, saying
from mr2text.english.tokens import Tokens, detokenise
from mr2text.english.words import phrase_of

from .articles import noun_phrase
from .dates import date_parts, in_words, is_whole_date
from .domain import DEAD, SEVERAL, PeopleDomain, Relation, placeholder_of, rewritten
from .record import Record, without_tail


def can_be_realised(domain: PeopleDomain, record: Record, slot: str) -> bool:
    """Whether the slot's values fit where references put them. Some countries have no adjective."""
    relation = domain.relation(slot)
    roles = [v for role in domain.of_kind("role") for v in record.facts.get(role.name, ())]
    has_team = any(team.name in record.facts for team in domain.of_kind("team"))
    telling = record.facts[slot] if relation.kind != "role" else [] if has_team else roles
    if any(holds(phrase_of(value), relation.not_with) for value in telling):
        return False
    if relation.shown_by and record.facts.keys().isdisjoint(relation.shown_by):
        return False  # a sportswriter has a sport too
    tabled = all(table_word(relation, value) for value in record.facts[slot])
    return bool(relation.leads) and (tabled or not relation.only_written)


def role_words(domain: PeopleDomain, record: Record, slot: str) -> list[str]:
    """What a text would say for a role: "chess player" for chess, or else just "chess"."""
    return _items(domain, record, slot, tabled=can_be_realised(domain, record, slot))


def table_word(relation: Relation, value: str) -> str:
    """ "Polish" for Poland, and for Polish too. Empty if the slot's table lacks the value."""
    phrase = phrase_of(value := without_tail(value))
    if phrase in relation.written:
        return relation.written[phrase]
    if ending := next((each for each in relation.endings if value.endswith(each)), ""):
        return value.removesuffix(ending)
    return next((word for word in relation.written.values() if phrase_of(word) == phrase), "")


def plain_template(domain: PeopleDomain, record: Record, slot: str) -> Tokens:
    """The domain file's sentence for one slot, or else one that is built on the slot's name."""
    relation, subject = domain.relation(slot), placeholder_of(domain.subject)
    values, label = record.facts[slot], slot.replace("_", " ")
    value = (
        _as_it_stands(slot) if relation.kind in ("role", "nationality") else placeholder_of(slot)
    )
    if relation.kind == "nationality" and all(phrase_of(v) in domain.nationalities for v in values):
        return subject, "is", placeholder_of(slot), "."
    if relation.says:
        before, after = relation.says.split("{}")
        return subject, *before.split(), value, *after.split(), "."
    if relation.leads:
        return subject, *relation.leads[0], placeholder_of(slot), "."
    noun, predicate = saying(slot, values[0])
    if not (noun or predicate.startswith(f"has {VALUE}")) or (values[1:] and predicate[:2] == "is"):
        # A verb would need a tense, and "is" has room for one value.
        return subject, "'s", "record", "lists", value, "under", f'"{label}"', "."
    words = [value if word == VALUE else word for word in predicate.split()]
    return subject, *["'s", noun] * bool(noun), *words, "."


def inflected(domain: PeopleDomain, record: Record, words: Tokens, slots: Sequence[str]) -> Tokens:
    """The words as this record needs them: "was" for the dead, "daughter" for a woman."""
    several = any(len(record.facts[slot]) > 1 for slot in slots)
    traits = {(record.pronoun,), (DEAD,) * record.dead, (SEVERAL,) * several}
    traits |= {phrase_of(without_tail(v)) for values in record.facts.values() for v in values}
    for trait, rewrites in domain.variants.items():
        words = rewritten(words, rewrites) if trait in traits else words
    return words


def worded(
    domain: PeopleDomain, record: Record, template: Tokens, slots: Sequence[str], mention: str
) -> str:
    """The sentence for a template that states `slots`, and calls the person `mention`."""
    named = {token: s for s in slots for token in (placeholder_of(s), _as_it_stands(s))}
    pieces, fixed, rest = list[str](), [], list(template)
    while rest:
        if (token := rest.pop(0)) == placeholder_of(domain.subject):
            owns = mention == record.pronoun and rest[0] == "'s" and rest.pop(0)
            items = [domain.pronouns[mention].possessive if owns else mention]
            text = items[0]
        elif token in named:
            relation = domain.relation(named[token])
            items = _items(domain, record, named[token], token == placeholder_of(named[token]))
            if relation.kind == "role" and rest[0] == "and" and _is_role(domain, named, rest[1]):
                # "actor, singer and boxer" is one list
                items, rest = items + _items(domain, record, named[rest[1]], True), rest[2:]
            _agree(pieces, relation, items[0])
            text = _listed(items, "or" if relation.event else "and")
        else:
            pieces.append(token)
            continue
        fixed.append(len(pieces))
        pieces.append(text)
        # "Lune, Eskmoor" and "May 4, 1961" open a comma, and a list ends in an "and" of its own.
        if rest[0].isalpha() and (", " in items[-1] or (len(items) > 1 and rest[0] == "and")):
            pieces.append(",")
    text = detokenise(pieces, fixed)
    return text if pieces[0] == record.name else text[0].upper() + text[1:]


def _as_it_stands(slot: str) -> str:
    """The placeholder of a value without its table: Poland, and not Polish."""
    return placeholder_of(f"={slot}")


def _is_role(domain: PeopleDomain, named: dict[str, str], token: str) -> bool:
    return token in named and domain.relation(named[token]).kind == "role"


def _agree(pieces: list[str], relation: Relation, value: str) -> None:
    """Fit the last word to the value that follows it."""
    if pieces[-1] in ("a", "an"):
        pieces[-1] = article_for(value)
    elif pieces[-1] == "on" and relation.kind == "date":
        pieces[-1] = "on" if date_parts(value)[2] or value.count("-") == 2 else "in"
    elif pieces[-1] == "the" and value.lower().startswith("the "):
        pieces.pop()


def _items(domain: PeopleDomain, record: Record, slot: str, tabled: bool) -> list[str]:
    relation = domain.relation(slot)
    return [
        in_words(value, _month_first(record))
        if relation.kind == "date" or is_whole_date(value)
        else (tabled and table_word(relation, value))
        or noun_phrase(domain, relation, without_tail(value))
        for value in record.facts[slot]
    ]


def _month_first(record: Record) -> bool:
    """A text writes all its dates in the style of the first."""
    dates = (value for values in record.facts.values() for value in values if is_whole_date(value))
    return next(dates, "")[:1].isalpha()


def _listed(items: list[str], conjunction: str) -> str:
    *most, last = dict.fromkeys(items)
    if len(most) > 1 and any("," in item for item in items):
        return f"{'; '.join(most)}; {conjunction} {last}"
    comma = "," * (len(most) > 0 and (", " in most[-1] or " and " in last))
    return f"{', '.join(most)}{comma} {conjunction} {last}" if most else last
