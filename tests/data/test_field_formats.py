"""What other NLG tools write, and which column takes which role."""

import json

import pytest

from mr2text.data import MR, Example, InputError, Slot, parse_mr, read_examples
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import read_rows

SLOTS = ["name", "eatType", "food", "near"]
UMBER = parse_mr("name[Umber], food[Thai]")


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "rows").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return path

    return save


def mrs(path, **options):
    rows = read_rows(path, need=("mr",), slots=SLOTS, options=FileOptions(**options))
    return [row.mr for row in rows]


@pytest.mark.parametrize(
    "written",
    [
        "name : Umber | food : Thai",
        "name : Umber | food : Thai |",
        "name\u00a0: Umber\u00a0|\u00a0food\u00a0: Thai",
        "name:Umber,food:Thai",
        "name: Umber\tfood: Thai",
        "name[Umber] | food[Thai]",
        "inform(name='Umber')&inform(food=Thai)",
        "inform ( name = Umber ) @ inform ( food = Thai )",
        "inform(name[Umber]), inform(food[Thai])",
    ],
)
def test_the_fields_notations_alone_and_in_a_file(saved, written):
    assert parse_mr(written) == UMBER
    assert mrs(saved(f"{written}\n{written}\n\n{written}")) == [UMBER] * 3


@pytest.mark.parametrize(
    "value",
    [
        "Dune, Part Two: The Sand",
        "Good Food: A Guide",
        "Rock | Roll",
        "Lune, open 10:30",
        "Fig, see https://fig.example/?a=1&b=2",
        "none",
    ],
)
def test_a_value_with_commas_and_colons_stays_whole(saved, value):
    assert parse_mr(f"name: {value}").slots == (Slot("name", value),)
    whole = MR((Slot("name", value), Slot("food", "Thai")))
    for between in (", ", " | ", "\n"):
        assert mrs(saved(f"name: {value}{between}food: Thai")) == [whole]


def test_quotes_and_parentheses_in_a_value_divide_nothing():
    mr = parse_mr("inform(name='a; b=c)&x(d')&inform(near=Fig (Soho) & Grill (East))")
    assert [value for _, value in mr.slots] == ["a; b=c)&x(d", "Fig (Soho) & Grill (East)"]
    assert parse_mr("goodbye (  = ? )") == MR((), "goodbye")


def test_capitalised_names_are_slots_if_they_are_known_or_recur(saved):
    assert parse_mr("Name: Umber, Food: Thai", SLOTS).values("Food") == ["Thai"]
    rows = read_examples(saved("Name: Fig, Hue: red\tRed Fig.\nName: Oak, Hue: tan\tTan Oak."))
    assert [row.mr.values("Hue") for row in rows] == [["red"], ["tan"]]


@pytest.mark.parametrize(
    "content",
    [
        "name: Umber / food: Thai",
        "name: Umber food: Thai",
        "name: Umber, food=Thai",
        "name: Umber, food[Thai]",
        "name: Umber <food> Thai",
        "name: Umber | food Thai",
        "Name: Umber Food: Thai Near: Fig",
        "name: Umber, food - Thai",
        "Name: Umber. Food: Thai.",
        "name: Umber colour: red size: big",
        "inform(name=Umber|food=Thai)",
        "inform(name=Umber, food: Thai)",
        "name\nUmber / food: Thai",
        "<name> Umber <food> Thai",
        "name=Umber|food=Thai",
    ],
)
def test_an_unknown_notation_is_never_taken_for_a_name(saved, content):
    with pytest.raises(InputError, match=r"seems to hold more slots|malformed MR"):
        mrs(saved(content))


@pytest.mark.parametrize("space", ["\f", "\v", "\u2003", '"",'])
def test_a_line_of_any_kind_of_space_is_empty(saved, space):
    assert mrs(saved(f"name[Umber]\n{space}\nname[Fig]")) == mrs(saved("name[Umber]\nname[Fig]"))


@pytest.mark.parametrize("between", ["&", ", ", " @ ", " "])
def test_different_acts_are_refused_as_such(domain, between):
    with pytest.raises(InputError, match=r"'inform' and 'request'.* one act"):
        domain.check(f"inform(name[Umber]){between}request(area[])")


def test_an_ampersand_divides_an_mr_from_its_text_only_after_the_last_act(saved):
    line = "inform ( name = Fig (Soho) & Co ) & inform ( food = Thai ) & Fig (Soho) & Co is Thai ."
    (row,) = read_examples(saved(line))
    assert row.mr == parse_mr("name[Fig (Soho) & Co], food[Thai]")
    assert row.text == "Fig (Soho) & Co is Thai ."


def test_a_list_of_references_outranks_the_target_and_counts_once(saved):
    both = ["It is one.", "It is two."]
    rows = [{"mr": "a[1]", "target": target, "references": both} for target in both]
    rows.append({"mr": "a[2]", "target": "It is three.", "references": []})
    path = saved("\n".join(map(json.dumps, rows)))
    assert [row.text for row in read_examples(path)] == [*both, "It is three."]
    aligned = read_rows(path, need=("mr", "text"))
    assert [row.text for row in aligned] == [*both, "It is three."]


@pytest.mark.parametrize(
    "content",
    [
        'mr,references\na[1],"[\'It is one.\', ""It\'s two.""]"',
        'mr,references\na[1],"[\'It is one.\'\n ""It\'s two.""]"',
        "mr,ref,ref2,ref3\na[1],It is one.,It's two.,",
        "a,Reference 1,Reference 2\n1,It is one.,It's two.",
    ],
)
def test_several_references_in_one_row_of_a_table(saved, content):
    rows = read_examples(saved(content))
    assert [(str(row.mr), row.text) for row in rows] == [
        ("a[1]", "It is one."),
        ("a[1]", "It's two."),
    ]


@pytest.mark.parametrize(
    ("content", "mr", "text"),
    [
        ("river,source,text\nLune,Fell,It runs.", "river[Lune], source[Fell]", "It runs."),
        ("a,description,text\n1,tall,It runs.", "a[1], description[tall]", "It runs."),
        ("a,references,text\n1,12,It runs.", "a[1], references[12]", "It runs."),
        ("mr,input,summary\na[1],b[2],It runs.", "a[1]", "It runs."),
        ("Description\n\nid,src,tgt\n7,a[1],It runs.", "a[1]", "It runs."),
    ],
)
def test_a_new_header_takes_a_role_only_if_nothing_else_fills_it(saved, content, mr, text):
    (row,) = read_examples(saved(content))
    assert (str(row.mr), row.text) == (mr, text)


def test_a_description_is_a_slot_where_no_text_is_needed(saved):
    assert mrs(saved("name,description\nUmber,tall")) == [
        parse_mr("name[Umber], description[tall]")
    ]


def test_a_record_that_lacks_its_text_does_not_borrow_a_slot(saved):
    path = saved('{"description": "a", "ref": "A."}\n{"a": 1, "description": "b"}')
    assert read_examples(path)[1] == Example(parse_mr("a[1], description[b]"), "")


def test_columns_in_doubt_are_asked_for_and_can_be_named(saved):
    path = saved("input,source,summary,description\na[1],b[2],One.,Two.")
    with pytest.raises(InputError, match=r"both 'input' and 'source'.*--mr-column"):
        read_examples(path)
    with pytest.raises(InputError, match=r"both 'summary' and 'description'.*--text-column"):
        read_examples(path, mr_column="source")
    with pytest.raises(InputError, match="no column 'blurb', only 'input'"):
        read_examples(path, mr_column="source", text_column="blurb")
    (row,) = read_examples(path, mr_column="Source", text_column="description")
    assert (str(row.mr), row.text) == ("b[2]", "Two.")
    (row,) = read_examples(saved("x;y\na[1];One."), mr_column="x", text_column="y")
    assert (str(row.mr), row.text) == ("a[1]", "One.")


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 7, "act": "Recommend", "name": "Umber", "food": null}',
        "id: 7\nact: recommend\nname: Umber",
    ],
)
def test_a_records_id_and_act_are_as_in_a_table(saved, content):
    assert mrs(saved(content)) == [parse_mr("recommend(name[Umber])")]


@pytest.mark.parametrize("end", ["", ",", ',\n{"name": "Fi'])
def test_an_array_that_does_not_end_is_refused(saved, end):
    with pytest.raises(InputError, match="array does not end"):
        mrs(saved('[\n{"name": "Umber"}' + end))


def test_a_mark_for_no_value_leaves_the_slot_out_with_a_note(saved, caplog):
    found = mrs(saved("name,food,near\nUmber,Thai,N/A\nFig,NULL,NA\nOak,none,#N/A"))
    assert found == [UMBER, parse_mr("name[Fig]"), parse_mr("name[Oak], food[none]")]
    assert "'near' is absent in row 2, and so are 3 more" in caplog.text
    assert mrs(saved("name,near\nUmber,NA\nFig,ZA"))[0].values("near") == ["NA"]


@pytest.mark.parametrize(
    ("header", "cells", "values"),
    [
        ("near", ["2.0", "3.0"], ["2.0", "3.0"]),
        ("version", ["2.0", ""], ["2.0"]),
        ("near", ["2.0", ""], ["2"]),
        ("near", ["1999.0", "2004.0"], ["1999", "2004"]),
    ],
)
def test_a_point_zero_goes_only_where_pandas_must_have_added_it(saved, header, cells, values):
    found = mrs(saved(f"name,{header}\nUmber,{cells[0]}\nFig,{cells[1]}"))
    assert [value for mr in found for value in mr.values(header)] == values


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("mac_roman", "Café Zoë"), ("latin2", "Łódź"), ("sjis", "東京"), ("utf-16-le", "Zoë")],
)
def test_an_encoding_can_be_named_and_spares_a_file_in_unicode(saved, caplog, encoding, name):
    for actual in (encoding, "utf-8"):
        (mr,) = mrs(saved(f"name,food\n{name},Thai\n".encode(actual)), encoding=encoding)
        assert mr.values("name") == [name]
    assert not caplog.text


def test_a_guessed_encoding_gets_a_note_and_an_unknown_one_a_message(saved, caplog):
    path = saved("name\nCafé\n".encode("cp1252"))
    assert mrs(path)[0].values("name") == ["Café"] and "read as cp1252" in caplog.text
    with pytest.raises(InputError, match="unknown encoding 'klingon'"):
        mrs(path, encoding="klingon")
