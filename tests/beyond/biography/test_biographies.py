"""Records, supported clauses, and the checker. All the people are invented."""

import pytest

import mr2text
from mr2text.beyond.biography.record import record_of
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.data import Example, InputError
from mr2text.models import load_domain, parse_domain
from mr2text.models.planner_training import lessons

PEOPLE = load_domain("wikiperson")
ADA = {
    "Name_ID": "Ada Quill (poet)",
    "sex or gender": "female",
    "date of birth": "4 May 1921",
    "date of death": "1990",
    "place of birth": "Lune",
    "place of death": "Arden",
    "country of citizenship": "Poland",
    "occupation": "Poet",
}
RIGHT = "Ada Quill (4 May 1921 – 1990) was a Polish poet. She was born in Lune and died in Arden."


def faults(text):
    found = mr2text.align(PEOPLE, ADA, text)
    return [*found.missing, *found.wrong, *found.added, *found.repeated, *objections(PEOPLE, found)]


def test_a_right_text_has_no_fault():
    assert faults(RIGHT) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (" and died in Arden", "", "place of death"),
        ("poet.", "poet, like Kai Moor.", "other name"),
        ("poet.", "poet. Moor agreed.", "other name"),
        ("poet.", "poet from 1950.", "other number"),
        ("poet.", "poet with two books.", "other number"),
        ("Polish poet", "Polish and Swiss poet", "country of citizenship"),
        ("poet.", "poet and painter.", "occupation"),
        ("poet.", "poet and ice hockey player.", "sport"),
        ("poet.", "poet and [occupation].", "a placeholder"),
        ("She was", "He was", "a wrong pronoun"),
        ("poet.", "poet. She was the son of a poet.", "a wrong pronoun"),
        ("poet.", "poet. She lived in.", "a dangling preposition"),
        ("poet.", "poet from to 4 May 1921.", "a dangling preposition"),
        ("was a Polish", "is a Polish", "'is' for someone who has died"),
        ("Polish", "Poland", "country of citizenship"),
        ("4 May 1921 – 1990", "1990 – 4 May 1921", "date of birth"),
        ("Lune and died in Arden", "Arden and died in Lune", "place of birth"),
        ("was born in Lune", "played for Lune", "place of birth"),
    ],
)
def test_the_checker_catches_a_planted_fault(old, new, fault):
    assert fault in faults(RIGHT.replace(old, new))


@pytest.mark.parametrize(
    ("slot", "given", "merged"),
    [
        ("date of birth", ["4 May 1921", "May 4 1921", "1921", "1921-05-04"], ["4 May 1921"]),
        ("date of birth", ["1921", "May 4, 1921"], ["May 4, 1921"]),
        ("date of birth", ["4/5/1921", "5/4/1921"], ["4/5/1921", "5/4/1921"]),
        ("member of sports team", ["Lune SC", "Lune SC (women)", "lune sc"], ["Lune SC"]),
        ("member of sports team", "Lune SC, Eskmoor Otters", ["Lune SC", "Eskmoor Otters"]),
        ("place of birth", "Lune, Eskmoor", ["Lune, Eskmoor"]),
        ("educated at", "Oak College, Lune, Elm School", ["Oak College, Lune", "Elm School"]),
        (
            "child",
            "Kai Moor, 2nd Earl Moor, Bo Moor, Jr.",
            ["Kai Moor, 2nd Earl Moor", "Bo Moor, Jr."],
        ),
    ],
)
def test_values_are_merged_and_typed_lists_split(slot, given, merged):
    assert record_of(PEOPLE, PEOPLE.check({"name": "Ada", slot: given})).facts == {slot: merged}


@pytest.mark.parametrize(
    ("reference", "clauses"),
    [
        (
            "Ada Quill (née Moor, 4 May 1921 – 1990) was a famous Poland poet and wit.",
            ["( [date_of_birth] – [date_of_death] ) is a [country_of_citizenship] [occupation]"],
        ),
        ("quill was born in Lune to a baker .", ["was born in [place_of_birth]"]),
        ("After a long illness she died in Arden.", ["died in [place_of_death]"]),
        ("She was born on May 4th, 1921.", ["was born on [date_of_birth]"]),
        ("She was born on 1921-05-04.", ["was born on [date_of_birth]"]),
        ("She was born on 5 May 1921.", []),
        ("She moved to Arden in 1990.", []),
        ("She was a Poland citizen.", []),
    ],
)
def test_only_supported_clauses_are_learned(reference, clauses):
    pairs = lessons(PEOPLE, [Example(PEOPLE.check(ADA), reference)])["faithful"].pairs
    assert [" ".join(target) for _, target in pairs] == [f"[Name_ID] {c} ." for c in clauses]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('kind = "name"', 'kind = "silent"', "exactly one slot"),
        ('kind = "team"', 'kind = "club"', "unknown kind 'club'"),
        ('says = "is a citizen of {}"', 'says = "is a citizen"', "says must hold"),
        ('"sibling", "relative"', '"uncle", "relative"', "unknown slot 'uncle'"),
        ('"Gulf War" = 1990', '"Gulf War" = "1990"', "Gulf War must be of type int"),
        ("after.father", "after.uncle", "unknown slot 'uncle'"),
    ],
)
def test_a_bad_domain_file_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse_domain(PEOPLE.source.replace(old, new))
