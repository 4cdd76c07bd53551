import pytest

from mr2text.data import InputError
from mr2text.models import load_domain, parse_domain
from mr2text.slug2slug.domain.settings import expand
from mr2text.slug2slug.domain.wordnet import expand_with_wordnet


def test_typed_mrs_take_the_domains_spelling(domain):
    typed = "Name[the HERON], Customer_Rating[5 Out of 5], family friendly[True], food[italian]"
    assert str(domain.check(typed)) == (
        "name[the HERON], customer rating[5 out of 5], familyFriendly[yes], food[Italian]"
    )


@pytest.mark.parametrize(
    ("mr", "message"),
    [
        ("name[x], eatTyp[pub]", "unknown slot 'eatTyp'; the nearest known: 'eatType'"),
        ("area[river]", "unknown area value 'river'; the nearest known: 'riverside'"),
        ("familyFriendly[maybe]", "unknown familyFriendly value 'maybe'"),
        ("name[]", "needs a value"),
        ("food[Thai], food[French]", "given 2 times"),
        ("recommend(name[x])", "unknown act 'recommend'"),
        ("inform()", "no slots"),
    ],
)
def test_what_the_domain_does_not_know_is_refused(domain, mr, message):
    with pytest.raises(InputError, match=message):
        domain.check(mr)


def test_values_that_differ_only_by_a_hyphen_stay_apart():
    graded = parse_domain(
        "format = 1\nslots.g = {kind = 'categorical', values = {A = {}, A- = {}}}"
    )
    assert [graded.check({"g": value}).values("g") for value in ("A", "A-")] == [["A"], ["A-"]]
    with pytest.raises(InputError, match="unknown g value 'a'"):
        graded.check("g[a]")


def test_patterns_expand():
    assert expand("(a|the (big|)) kid(s|)") == [
        *("a kids", "a kid", "the big kids", "the big kid", "the kids", "the kid")
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = ", "not valid TOML"),
        ("format = 2", "says 2"),
        ("format = 1", r"no \[slots"),
        ("format = 1\nslots.a.knd = 'list'", "slot 'a': unknown setting 'knd'.*'kind'"),
        ("format = 1\nslots.a.kind = 'scaler'", "unknown kind 'scaler'.*'scalar'"),
        ("format = 1\nslots.a.kind = 'scalar'", "must list its values"),
        ("format = 1\nslots.a = {kind = 'list', known = 'x'}", "known must be of type list"),
        ("format = 1\nslots.a = {kind = 'list', cues = [3]}", "each of cues must be of type str"),
        ("format = 1\nslots.a = {kind = 'list', plurals.ox = 2}", "ox must be of type str, not 2"),
        ("format = 1\nslots.a = {kind = 'list', name = 'b'}", "unknown setting 'name'"),
        ("format = 1\nslots.a = {kind = 'list', case = 'lowr'}", "unknown case 'lowr'.*'lower'"),
        ("format = 1\nslots.a = {kind = 'list', values.x.say = ''}", "'a': value 'x': .*'says'"),
        ("format = 1\nslots.a.kind = 'list'\nacts.ask.needs = ['b']", "act 'ask': unknown slot"),
        ("format = 1\nslots.a = 3", "slot 'a': it must be of type table"),
        ("format = 1\nslots.a = {}", "slot 'a': unknown kind ''"),
        pytest.param("format = " + "[" * 2000, "not valid TOML", id="deep"),
        ("format = 1\nslots.a = {kind = 'list', cues = ['(a|b']}", "do not pair"),
        ("format = 1\nslots.a = {kind = 'list', same = [['x']]}", "unknown value 'x'"),
        (f"format = 1\nslots.a = {{kind = 'list', cues = ['{'(a|b)' * 30}']}}", "more than"),
    ],
)
def test_a_faulty_domain_file_is_refused(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load_domain(path)


def test_a_domain_file_saved_by_notepad_reads_the_same(domain, tmp_path):
    (path := tmp_path / "e2e.toml").write_bytes(
        domain.source.replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert load_domain(path).slots == parse_domain(domain.source).slots


def test_the_stored_words_are_wordnets(domain):
    try:
        expanded = expand_with_wordnet(domain.source.replace('"spaghetti(s|)",', ""))
    except InputError as error:
        pytest.skip(str(error))
    assert expanded == domain.source
