"""Aggregation, referring expressions, order and articles. All the people are invented."""

import random

import pytest

import mr2text
from mr2text.beyond.biography.audit import audit_biographies

LONG_LIFE = {
    "date of death": "1988-04-01",
    "spouse": "Kai Moor",
    "award received": "Lune Prize",
    "employer": "University of Arden",
    "educated at": "Oak College",
    "place of birth": "Lune",
    "date of birth": "1902-05-05",
    "occupation": "Chemist",
    "place of burial": "Arden",
}


@pytest.fixture(scope="module")
def people():
    return mr2text.load("wikiperson")


@pytest.fixture(scope="module")
def write(people):
    def text(record):
        result = people.generate({"name": "Ada Quill"} | record)
        assert (result.errors, result.objections) == (0, []), result.text
        return result.text

    return text


def test_a_life_is_told_in_order_in_fewer_sentences_than_clauses(people):
    record = {"name": "Ada Quill"} | LONG_LIFE
    result = people.generate(record)
    events = ["chemist", "Oak College", "University of Arden", "Lune Prize", "Kai Moor", "buried"]
    assert sorted(events, key=result.text.index) == events
    assert len(result.plan) < len(people.clauses(record))
    assert sorted(slot for each in result.plan for slot in each.plan) == sorted(LONG_LIFE)
    assert result.text == " ".join(each.text for each in result.plan)
    assert result.text.count("Ada") == 1


@pytest.mark.parametrize(
    ("record", "part"),
    [
        ({"father": "Kai Moor", "mother": "Bo Lind"}, "is the child of Kai Moor and Bo Lind."),
        ({"date of birth": "1950", "father": "Kai Moor"}, "born in 1950, the child of Kai Moor."),
        ({"occupation": "Poet", "sibling": "Kai Moor"}, "is a poet and a sibling of Kai Moor."),
        (
            {"date of birth": "1950", "citizenship": "Peru", "educated at": "Oak College"},
            "1950. A citizen of Peru, Quill attended Oak College.",
        ),
        (
            {"position held": "Mayor of Lune", "military branch": "Lune Navy"},
            "has served in the Lune Navy and as Mayor of Lune.",
        ),
        (
            {"cause of death": "Traffic collision", "date of death": "1990"},
            "died as a result of a traffic collision in 1990.",
        ),
        (
            {"date of birth": "1901", "employer": "Oak Ltd", "date of death": "1984"},
            "Ada Quill (1901 – 1984) worked for Oak Ltd.",
        ),
        ({"citizenship": "Soviet Union"}, "has been a citizen of the Soviet Union."),
        ({"spouse": ["Kai Moor", "Bo Lind"]}, "has been married to Kai Moor and Bo Lind."),
        ({"conflict": ["World War II", "World War I"]}, "World War I and World War II."),
        ({"participant of": ["2008 Lune Games", "1996 Lune Cup"]}, "1996 Lune Cup and the 2008"),
        ({"educated at": ["Oak College", "Elm High School"]}, "Elm High School and Oak College"),
        ({"educated at": "Oak College, University of Lune"}, "Oak College, University of Lune."),
        ({"sibling": "Kai Moor, Archduke of Lune"}, "of Kai Moor, Archduke of Lune."),
    ],
)
def test_clauses_are_joined_and_lists_ordered(write, record, part):
    assert part in write(record)


def test_the_surname_is_not_put_straight_after_itself(write):
    record = {"occupation": "Poet", "place of birth": "Lune", "employer": "Oak Ltd"}
    assert "Kai Moor, Quill has" in write(record | {"father": "Kai Moor"})
    assert "Quill, Quill" not in write(record | {"father": "Kai Quill"})


def test_only_the_slots_of_a_plain_clause_count_as_plain(people):
    record = {"name": "Ada Quill", "date of birth": "1950", "citizenship": "Peru"}
    result = people.generate(record)
    assert result.plain == ["country of citizenship"]
    assert [each.realised for each in result.plan] == [False]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ada B. Quill (poet)", "Quill"),
        ("Ada van der Quill", "Van der Quill"),
        ("Kai Moor Jr.", "Moor"),
        ("Kai Moor, Jr.", "Moor"),
        ("Kai Moor III", "Moor"),
        ("Sir Kai Moor, 2nd Baronet", "Moor"),
        ("Kai II of Lune", "Kai II"),
        ("Kai Otto, Duke of Lune", "Kai Otto"),
        ("Ada the Bold", "Ada"),
        ("Zhou Kailun", "Zhou"),
        ("Bae Kai-ro", "Bae"),
        ("Kai Moor y Lind", "Moor y Lind"),
        ("Kai X", "Kai X"),
        ("Kai", "Kai"),
    ],
)
def test_later_sentences_use_the_surname(write, name, short):
    text = write({"name": name, "educated at": "Oak College", "place of death": "Arden"})
    assert text.endswith(f"College. {short} died in Arden.")


def test_the_records_family_name_decides(write):
    record = {"name": "Moor Kai", "family name": "Moor", "employer": "X", "place of death": "Arden"}
    assert write(record).endswith(". Moor died in Arden.")


def test_a_surname_may_also_be_a_value(write):
    assert ". Quill died in Quill." in write({"employer": "Oak Ltd", "place of death": "Quill"})


@pytest.mark.parametrize(
    ("record", "subject"),
    [
        ({"gender": "female", "employer": "Oak Ltd"}, "She"),
        ({"gender": "male", "employer": "Oak Ltd"}, "He"),
        ({"gender": "non-binary", "employer": "Oak Ltd"}, "Quill"),
        ({"gender": "female", "child": "Bo Lind"}, "Quill"),
    ],
)
def test_a_pronoun_needs_a_gender_and_no_rival(write, record, subject):
    assert write(record | {"place of death": "Arden"}).endswith(f". {subject} died in Arden.")


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("1961-03-09", "on 9 March 1961 in"),
        ("+1961-03-09T00:00:00Z", "on 9 March 1961 in"),
        ("1961-03", "in March 1961 in"),
        ("1961-00-00", "in 1961 in"),
        ("March 9 1961", "on March 9, 1961, in"),
        ("9th Mar 1961", "on 9 March 1961 in"),
        ("9/3/1961", "on 9/3/1961 in"),
        ("1961-13-09", "on 1961-13-09 in"),
        ("c. 1961", "c. 1961 in"),
    ],
)
def test_a_date_is_written_in_words_if_it_can_be_read(write, given, written):
    assert written in write({"date of birth": given, "place of birth": "Lune"})


def test_a_text_has_one_style_of_date(write):
    record = {"occupation": "Poet", "date of birth": "4 May 1901", "date of death": "June 2 1980"}
    assert "(4 May 1901 – 2 June 1980)" in write(record)


@pytest.mark.parametrize(
    ("slot", "value", "phrase"),
    [
        ("conflict", "Lune Crisis", "in the Lune Crisis"),
        ("conflict", "World War II", "in World War II"),
        ("conflict", "Operation Oak", "in Operation Oak"),
        ("conflict", "King Otto's War", "in King Otto's War"),
        ("participant of", "Lune Euro 2008", "in Lune Euro 2008"),
        ("participant of", "Lune Song Contest 2004", "in the Lune Song Contest 2004"),
        ("military branch", "Lunewaffe", "in the Lunewaffe"),
        ("member of political party", "People's Party", "the People's Party"),
        ("employer", "Lune Research Laboratory", "for the Lune Research Laboratory"),
        ("employer", "Lune State University", "for Lune State University"),
        ("educated at", "École Lunaire", "the École Lunaire"),
        ("award received", "Knight's Cross", "the Knight's Cross"),
        ("award received", "Lune Hall of Fame", "a place in the Lune Hall of Fame"),
        ("team", "Lune Owls football", "for the Lune Owls football team"),
        ("family", "Moor", "of the Moor family"),
        ("ethnic group", "Lunians", "of Lunian ethnicity"),
        ("instrument", "Violin", "played the violin"),
    ],
)
def test_a_name_gets_its_article(write, slot, value, phrase):
    assert write({slot: value}).endswith(f"{phrase}.")


@pytest.mark.parametrize(
    ("record", "plays"),
    [
        ({"occupation": "Sportswriter"}, False),
        ({"occupation": "Basketball coach"}, False),
        ({"occupation": "Referee", "participant of": "1996 Lune Cup"}, False),
        ({}, False),
        ({"team": "Lune Owls"}, True),
        ({"occupation": "Politician", "participant of": "1996 Lune Cup"}, True),
    ],
)
def test_a_sport_alone_does_not_make_a_player(write, record, plays):
    text = write({"sport": "Basketball"} | record)
    assert ("player" in text, text.count("basketball")) == (plays, 1)


def test_any_mixture_of_known_slots_passes_the_checker(people):
    rng = random.Random(3)
    slots = [name for name, each in people.domain.relations.items() if each.kind != "name"]
    for _ in range(200):
        record = {slot: f"Lune{number}" for number, slot in enumerate(rng.sample(slots, 9))}
        result = people.generate({"name": "Ada Quill"} | record)
        assert (result.errors, result.objections) == (0, []), result.text
        assert result.text.count("Ada Quill") == 1


@pytest.mark.parametrize(
    ("text", "same_opening", "full_name"),
    [
        ("Ada Quill sang. Ada Quill wrote. Ada Quill died.", 1, 1),
        ("Ada Quill sang. Quill wrote. Quill's pen broke. Quill died.", 1, 0),
        ("Ada Quill sang. She wrote. Ada Quill died. She lies here.", 0, 0),
    ],
)
def test_the_audit_counts_droning(people, text, same_opening, full_name):
    found = audit_biographies(people.domain, [{"name": "Ada Quill (poet)"}], [text])
    assert (found["same_opening"], found["full_name"]) == (same_opening, full_name)


@pytest.mark.parametrize(
    ("slot", "value"), [("member of sports team", "Lune F.C."), ("conflict", "Lune War I")]
)
def test_a_value_that_ends_like_an_initial_can_end_a_sentence(people, slot, value):
    first = f"Ada Quill was in {value.rstrip('.')}."
    text = f"{first} Ada Quill died."
    read = mr2text.align(people.domain, {"name": "Ada Quill", slot: value}, text)
    assert [text[start:end] for start, end in read.sentences] == [first, "Ada Quill died."]
