"""Rows that fail alone, and the user's table written back."""

import json
import random
import re
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from mr2text.data import InputError, parse_mr
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.entries import read_entries
from mr2text.data.writing import check_output, write_table


def saved(path, content):
    path.write_text(content, encoding="utf-8")
    return path


def test_each_bad_line_fails_alone(tmp_path):
    lines = [
        '{"id": 1, "mr": "name[A", "text": "A."}',
        '{"id": 2, "mr": "name[B]", "te',
        '{"id": "c", "mr": "name[C]", "text": "C \\ud83d"}',
        json.dumps({"id": 4.5, "mr": {"a": {"t": [1] * 5001}}, "text": "D."}),
        '{"id": 0, "mr": "name[E]", "text": null}',
        '{"mr": "name[F]"}',
        '{"mr": null, "text": "G."}',
        '{"mr": "name[H]", "text": " H.  "}',
    ]
    entries = read_entries(source := saved(tmp_path / "rows", "\n".join(lines)))
    causes = ["brackets", "malformed JSON", "half of a", "limit is 5000", "", "", "empty", ""]
    for entry, cause in zip(entries, causes, strict=True):
        assert cause in entry.error and (entry.mr is None) == bool(cause) == bool(entry.error)
    assert [entry.id for entry in entries] == [1, None, "c", 4.5, 0, None, None, None]
    assert [entry.text for entry in entries[4:]] == ["", "", "G.", " H.  "]
    assert entries[1].place.endswith("row 2")
    for ending in ("jsonl", "csv", "xlsx"):
        write_table(out := tmp_path / f"out.{ending}", source, entries, [{"ok": False}] * 8)
        assert len(read_entries(out)) == 8


def test_a_line_that_is_a_list_is_one_bad_row(tmp_path):
    entries = read_entries(saved(tmp_path / "t", '{"name": "A", "text": "A."}\n[1, 2]'))
    assert [entry.error for entry in entries] == ["", "a record must be a JSON object, not list"]


def test_an_uneven_row_fails_alone(tmp_path):
    entries = read_entries(saved(tmp_path / "t", "id,name,text\n1,A,A, yes\n2,B,\n"))
    assert "4 cells" in entries[0].error
    assert entries[1][:2] == (parse_mr("name[B]"), "") and entries[1].id == "2"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("mr,ref\n", "no rows"),
        ("mr,wording\nname[A],A.\n", "no text column"),
        ('{"name": "A"}\n{"name": "B"}', "no text column"),
        ('[{"mr": "name[A]", "text": "A."},', "does not end"),
    ],
)
def test_a_fault_of_the_whole_file_raises(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_entries(saved(tmp_path / "t", content))


def shop(path):
    book = Workbook()
    for row in (["Stock"], [], ["name", "fee", "Description"], ["Ro", 4.5, "Ro."], ["Su", 2]):
        book.active.append(row)
    book.active["A3"].font = book.active["C3"].font = book.active["C5"].font = Font(bold=True)
    book.active["B4"].number_format = "£0.00"
    notes = book.create_sheet("notes")
    notes["A1"], chart = "=1+1", BarChart()
    chart.add_data(Reference(book.active, 2, 4, 2, 5))
    notes.add_chart(chart)
    book.save(path)
    return path


SOURCES = {
    "xlsx": shop,
    "csv": lambda path: saved(path, "Stock\n\nname;fee;Description\nRo;£4.50;Ro.\nSu;2;\n"),
    "jsonl": lambda path: saved(
        path, '{"name": "Ro", "fee": "£4.50", "Description": "Ro."}\n{"name": "Su", "fee": 2}'
    ),
}


@pytest.mark.parametrize("ending", ["xlsx", "csv", "tsv", "jsonl"])
@pytest.mark.parametrize("kind", SOURCES)
def test_any_table_is_filled_in_any_format_and_again(tmp_path, kind, ending):
    source = SOURCES[kind](tmp_path / f"in.{kind}")
    for step, text in enumerate(["=1+1", "+A1", "-Su, <b> & é", "@Su", "'=Su"]):
        entries, out = read_entries(source, need=("mr",)), tmp_path / f"{step}.{ending}"
        write_table(out, source, entries, [{}, {f"step {step}": "=x"}], [None, text])
        first, second = read_entries(source := out)
        assert (str(first.mr), first.text, first.earlier) == ("name[Ro], fee[£4.50]", "Ro.", {})
        assert (str(second.mr), second.text) == ("name[Su], fee[2]", text)
        assert second.earlier == {f"mr2text step {step}": "=x"}
        if ending == "xlsx":
            assert all(c.data_type != "f" for row in load_workbook(out).active for c in row)
        elif ending != "jsonl":
            assert f"'{text}" in out.read_text(encoding="utf-8")


def test_a_workbook_keeps_all_else(tmp_path):
    source, out = shop(tmp_path / "in.xlsx"), tmp_path / "out.xlsx"
    ours = [{"ok": True, "support": 0.5}, {"ok": False}]
    write_table(out, source, read_entries(source), ours, [None, "Su\x00\ud83d."])
    sheet = load_workbook(out).active
    assert list(sheet.values)[2:] == [
        ("name", "fee", "Description", "mr2text ok", "mr2text support"),
        ("Ro", 4.5, "Ro.", True, 0.5),
        ("Su", 2, "Su\ufffd\ufffd.", False, None),
    ]
    assert sheet["A1"].value == "Stock" and sheet["C5"].font.b and sheet["E3"].font.b
    old, new = zipfile.ZipFile(source), zipfile.ZipFile(out)
    assert [n for n in old.namelist() if old.read(n) != new.read(n)] == ["xl/worksheets/sheet1.xml"]


@pytest.mark.parametrize("column", [None, "blurb"])
@pytest.mark.parametrize("content", ["name,town\nRo,Elm\n", "name[Ro], town[Elm]\n"])
def test_a_text_column_is_added(tmp_path, content, column):
    source, options = saved(tmp_path / "in", content), FileOptions(text_column=column)
    entries = read_entries(source, need=("mr",), options=options)
    write_table(out := tmp_path / "out.csv", source, entries, [{}], ["Ro."], column)
    assert read_entries(out, options=options)[0][:2] == (parse_mr("name[Ro], town[Elm]"), "Ro.")


def test_formulas_keep_their_results_and_outlive_the_cell_they_were_filled_from(tmp_path):
    cells = [
        '<c t="inlineStr"><is><t>size</t></is></c><c t="inlineStr"><is><t>text</t></is></c>',
        '<c r="A2"><f>1+1</f><v>2</v></c>'
        '<c r="B2" t="str"><f t="shared" ref="B2:B3" si="0">IF(A2&lt;3,"","Big.")</f><v></v></c>',
        '<c r="A3"><v>5</v></c><c r="B3" t="str"><f t="shared" si="0"/><v>Big.</v></c>',
    ]
    Workbook().save(empty := tmp_path / "empty.xlsx")
    rows = f"<sheetData>{''.join(f'<row>{row}</row>' for row in cells)}</sheetData>"
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(source := tmp_path / "in", "w") as new:
        for name in old.namelist():
            new.writestr(
                name, re.sub("<sheetData ?(/>|></sheetData>)", rows, old.read(name).decode())
            )
    entries = read_entries(source)
    source.write_text("changed during the run")
    write_table(out := tmp_path / "out.xlsx", source, entries, [{"ok": 1}, {}], ["Small.", None])
    assert [(str(e.mr), e.text) for e in read_entries(out)] == [
        ("size[2]", "Small."),
        ("size[5]", "Big."),
    ]
    sheet = load_workbook(out).active
    assert (sheet["A2"].value, sheet["B3"].value) == ("=1+1", '=IF(A3<3,"","Big.")')
    assert sheet.column_dimensions["C"].width == 24


@pytest.mark.parametrize("ending", ["xlsx", "csv", "tsv", "jsonl"])
def test_any_nested_record_and_text_read_back(tmp_path, ending):
    rng = random.Random(ending)

    def words():
        return "".join(rng.choices("ab é,;\t|\"'=+-@<&\n", k=rng.randrange(8))).strip() + "x"

    rows = [
        {"id": "a", "name": words(), "at": {"a": [words()]}, "text": words()} for _ in range(200)
    ]
    entries = read_entries(source := saved(tmp_path / "in", "\n".join(map(json.dumps, rows))))
    write_table(
        out := tmp_path / f"out.{ending}", source, entries, [{"why": words()} for _ in rows]
    )
    assert [each[:2] for each in read_entries(out)] == [each[:2] for each in entries]


def test_the_input_is_never_written_over(tmp_path):
    source = saved(tmp_path / "in.csv", "name,text\nRo,Ro.\n")
    (tmp_path / "link.csv").symlink_to(source)
    for name in ("in.csv", "link.csv", "absent/../in.csv"):
        with pytest.raises(InputError, match="never written over"):
            write_table(tmp_path / name, source, read_entries(source), [{}])
    with pytest.raises(InputError, match="must end in"):
        check_output(tmp_path / "out.html", source)
    check_output(tmp_path / "out.html", source, [".html"])
