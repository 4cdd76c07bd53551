"""Tables as offices keep them: read rightly, or with a word to the user. All are synthetic."""

import datetime
import json
import tracemalloc

import pytest
from openpyxl import Workbook

from mr2text.data import InputError, load_split, parse_mr
from mr2text.data.characters import printable
from mr2text.data.readers.rows import read_rows

FOR_GENERATE, FOR_CHECK = ("mr",), ("mr", "text")


@pytest.fixture(params=["csv", "semicolons", "xlsx"])
def read(request, tmp_path):
    """Gives the slots of each row of a table, saved in one of three ways."""

    def read(rows, need=FOR_GENERATE):
        path = tmp_path / "table"
        if request.param == "xlsx":
            book = Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)
        else:
            separator = "," if request.param == "csv" else ";"
            path.write_text("\n".join(separator.join(map(str, row)) for row in rows), "utf-8")
        return [dict(row.mr.slots) for row in read_rows(path, need=need)]

    return read


@pytest.mark.parametrize("need", [FOR_GENERATE, FOR_CHECK])
@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    "name",
    [
        *("open (hh:mm)", "time hh:mm", "area[m2]", "area [m2]", "room no.", "Fee:", "1=yes"),
        *("in | out", "size {cm}", "How many rooms does the hotel have on each floor?"),
    ],
)
def test_any_heading_is_a_heading(read, caplog, name, first, need):
    rows = [["name", "text", name], ["Ro", "Ro is open.", "9:30"], ["Su", "Su is open.", "8:00"]]
    found = read([row[::-1] for row in rows] if first else rows, need)
    assert found == [{"name": "Ro", name: "9:30"}, {"name": "Su", name: "8:00"}]
    assert not caplog.text


def test_a_value_that_is_named_like_a_column_starts_no_table(read):
    rows = [["name", "kind", "description"], ["Ro", "book", "A book"], ["Su", "text", "A text"]]
    assert [row["name"] for row in read([*rows, ["Ty", "map", "A map"]], FOR_CHECK)] == [
        *("Ro", "Su", "Ty")
    ]


def test_colons_in_a_heading_and_under_it_make_no_mr(read):
    rows = [["name", "note: staff"], ["Ro", "Open: daily"], ["Su", "Shut: Monday"]]
    assert read(rows)[1] == {"name": "Su", "note: staff": "Shut: Monday"}


def test_labels_above_the_table_are_no_header(read):
    rows = [["Author", "Ann"], ["Year", 2020], [], ["name", "town", "rooms"], ["Ro", "Elm", 7]]
    assert read(rows) == [{"name": "Ro", "town": "Elm", "rooms": "7"}]


@pytest.mark.parametrize("second", [["name", "town", "rooms"], ["", "", "per floor"]])
def test_two_headers_are_refused_by_their_rows(read, second):
    with pytest.raises(InputError, match="rows 1 and 2 both look like headers"):
        read([["Hotel", "Place", "Size"], second, ["Ro", "Elm", 7]])


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ([["name", "fee"], ["Ro", 5], ["Su", 7], ["Total", 12]], "row 4: the last row looks like"),
        ([["name", "fee"], ["Ro", 5], ["Subtotal:", 5], ["Su", 7]], "row 3: this row looks like"),
        ([["name", "fee"], ["Ro", 5], [], ["Source: ours", ""]], "row 4: this row looks like a r"),
        (
            [["name", "fee"], ["Ro", "free"], ["Su", 7]],
            "row 2: this row looks like a second header",
        ),
        ([["Hotel", "Place"], ["name", "town"], ["Ro", "Elm"]], "looks like a second header"),
        ([["name", "fee"], ["Ro", 5], [], ["town", "kind"], ["Elm", "port"]], "another table"),
        ([["Ro", 5], ["Su", 7]], "row 1 is read as the header"),
        ([["index", "name"], [0, "Ro"], [1, "Su"]], "'index' counts the rows"),
        ([["", "fee", "town"], ["Ro", 5, "Elm"]], "column 1 has no name"),
    ],
)
def test_a_guess_gets_a_note(read, caplog, rows, doubt):
    read(rows)
    assert doubt in caplog.text


@pytest.mark.parametrize("dash", "-–—")
def test_a_dash_is_no_value(read, dash):
    assert read([["name", "fee"], ["Ro", "£5"], ["Su", dash]])[1] == {"name": "Su"}


@pytest.mark.parametrize(
    ("name", "values"),
    [("row", ["C", "F"]), ("Index", [101.5, 99.5]), ("#", [9, 4]), ("act", ["III", "1"])],
)
def test_a_column_that_is_only_named_like_a_counter_or_an_act_is_data(read, tmp_path, name, values):
    right = [{"name": "Ro", name: str(value)} for value in values]
    assert read([["name", name], *(["Ro", value] for value in values)]) == right
    (path := tmp_path / "rows").write_text("\n".join(map(json.dumps, right)))
    assert [dict(row.mr.slots) for row in read_rows(path, need=FOR_GENERATE)] == right


@pytest.mark.parametrize("column", ["text", "description"])
def test_a_column_of_codes_is_no_text_whatever_its_name(read, tmp_path, column):
    data = {"Ref": "A-102", "Target": "500", "Output": "20 W"}
    record = {**data, column: "It gives 20 W."}
    assert read([list(record), list(record.values())], FOR_CHECK) == [data]
    assert read([list(data), list(data.values())]) == [data]
    (path := tmp_path / "rows").write_text(json.dumps(record))
    assert read_rows(path, need=FOR_CHECK)[0][:2] == (parse_mr(data), record[column])


@pytest.mark.parametrize(
    "content",
    [
        "```csv\nname,fee,text\nRo,5,Ro.\n```\n",
        '```json\n[{"name": "Ro", "fee": 5, "text": "Ro."}]\n```',
        '// saved today\n{"name": "Ro", "fee": 5, "text": "Ro."}',
        '{"hotels": [{"name": "Ro", "fee": 5, "text": "Ro."}]}',
        "| name | fee | text |\n|---|--:|:---:|\n| Ro | 5 | Ro. |",
    ],
)
def test_what_is_round_a_pasted_table_makes_no_difference(tmp_path, content):
    (path := tmp_path / "rows").write_text(content)
    assert [row[:2] for row in read_rows(path, need=FOR_CHECK)] == [
        (parse_mr("name[Ro], fee[5]"), "Ro.")
    ]


def test_a_cell_far_from_the_table_costs_nothing(tmp_path, caplog):
    book = Workbook()
    book.active.append(["name", "since", "text"])
    book.active.append(["Ro_x000D_", datetime.date(2020, 5, 1), "Ro."])
    book.active["B2"].number_format = "mmm yyyy"
    book.active["XFD50000"], book.active["XFD2"].number_format = "x", "0.0"
    book.save(path := tmp_path / "far.xlsx")
    tracemalloc.start()
    rows = read_rows(path, need=FOR_CHECK)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [row.mr for row in rows] == [parse_mr("name[Ro], since[2020-05]")]
    assert peak < 20e6 and "XFD50000" in caplog.text


def test_training_leaves_out_rows_without_a_text(tmp_path, caplog):
    lines = '{"name": "A", "text": "A."}\n{"name": "B", "text": null}\n{"name": "C"}'
    (path := tmp_path / "rows").write_text(lines)
    assert [example.text for example in load_split(path, "train")] == ["A."]
    assert "row 2 has no text, and is left out, and so are 1 more" in caplog.text
    path.write_text("name,text\nA,\n")
    with pytest.raises(InputError, match="so are all the others"):
        load_split(path, "train")


def test_half_an_emoji_is_refused_by_its_row(tmp_path):
    (path := tmp_path / "rows").write_text('{"mr": "name[A]", "text": "A \\ud83d."}')
    with pytest.raises(InputError, match=r"row 1: the text holds half of a character \(\\ud83d\)"):
        read_rows(path, need=FOR_CHECK)


def test_control_characters_are_spelt_out(tmp_path, caplog):
    assert printable("a\x1b[2J\x9b\u202e\r\n\té") == "a\\u001b[2J\\u009b\\u202e\\u000d\n\té"
    (path := tmp_path / "a\x1b").write_text("name,fee\nRo,N/A\n")
    read_rows(path, need=FOR_GENERATE)
    with pytest.raises(InputError) as caught:
        read_rows(path, need=FOR_CHECK)
    assert "a\\u001b" in str(caught.value) and "a\\u001b" in caplog.messages[0]
