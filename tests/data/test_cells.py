"""The cells of workbooks and DataFrames."""

import io
import random
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from mr2text.data import InputError, parse_mr, read_examples
from mr2text.data.readers.number_formats import formatted


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (7.0, "General", "7"),
        (7, "@", "7"),
        (7, 'General" kg"', "7 kg"),
        (8.5, "[$£-809]#,##0.00", "£8.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (1234.5, '_-"£"* #,##0.00_-;\\-"£"* #,##0.00_-;_-"£"* "-"??_-;_-@_-', "£1,234.50"),
        (-8, '"£"0', "-£8"),
        (-8, "0;[Red](0)", "-8"),
        (-500, '"£"#,##0;[Red]"£"#,##0', "-£500"),
        (-0.25, "[Green]0%;[Red]0%;0%", "-25%"),
        (-8, '0;0" CR"', "8 CR"),
        (0, '_-"£"* #,##0_-;\\-"£"* #,##0_-;_-"£"* "-"_-;_-@_-', "£0"),
        (0, '0;-0;"free"', "free"),
        (4.5, "0.##", "4.5"),
        (4, "0.##", "4"),
        (0.5, "#.00", ".50"),
        (42, "00000", "00042"),
        (4.5, "0", "5"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.0", "0.0"),
        (0.256, "0.0%", "25.6%"),
        (2_500_000, '0.0,,"m"', "2.5m"),
        (12345, "0.00E+00", "1.23E+04"),
        (2.75, "# ?/?", "2 3/4"),
        (2.75, "?/8", "22/8"),
        (5550100, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "555-0100"),
        (2025550100, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(202) 555-0100"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(value, code, shown):
    assert formatted(value, code) == shown


def saved(path, rows, merged=(), formats=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, code in formats:
        book.active[cell].number_format = code
    book.save(path)
    return path


def mrs(source):
    return [str(row.mr) for row in read_examples(source)]


def test_a_merged_cell_is_in_each_of_its_rows_but_a_title_stays_a_title(tmp_path):
    rows = [["Text"], ["name", "area", "text"], ["Fig", "north", "A."], ["Oak", None, "B."]]
    path = saved(tmp_path / "a.xlsx", rows, merged=["A1:C1", "B3:B4"])
    assert mrs(path) == ["name[Fig], area[north]", "name[Oak], area[north]"]


def test_a_shown_point_zero_stays(tmp_path):
    rows = [["name", "os", "text"], ["Fig", 2, "A."], ["Oak", None, "B."]]
    assert mrs(saved(tmp_path / "a.xlsx", rows, formats=[("B2", "0.0")]))[0] == "name[Fig], os[2.0]"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("=1+1", "B2 has a formula that was never computed"), ("#REF!", "B2 has the error #REF!")],
)
def test_a_cell_without_a_value_is_refused_only_where_it_is_read(tmp_path, cell, cause):
    with pytest.raises(InputError, match=cause):
        mrs(saved(tmp_path / "a.xlsx", [["name", "size", "text"], ["Fig", cell, "A."]]))
    assert mrs(saved(tmp_path / "a.xlsx", [["mr", "sum", "text"], ["a[1]", cell, "A."]])) == [
        "a[1]"
    ]


@pytest.mark.parametrize(("result", "mr"), [("big", "name[Fig], size[big]"), ("", "name[Fig]")])
def test_a_computed_formula_gives_its_result_even_an_empty_one(tmp_path, result, mr):
    path = saved(tmp_path / "a.xlsx", [["name", "size", "text"], ["Fig", "=X1", "A."]])
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace('<c r="B2">', '<c r="B2" t="str">')
            new.writestr(name, xml.replace("</f>", f"</f><v>{result}</v>"))
    assert mrs(path) == [mr]


def test_a_damaged_workbook_reads_rightly_or_gets_a_message(tmp_path):
    path = saved(tmp_path / "a.xlsx", [["name", "text"], ["Fig", "A."]])
    whole, rng, refused = path.read_bytes(), random.Random(1), 0
    for place in rng.sample(range(4, len(whole)), 25):
        for damaged in (whole[:place], whole[:place] + b"\xff" * 8 + whole[place + 8 :]):
            path.write_bytes(damaged)
            try:
                assert mrs(path) == ["name[Fig]"]
            except InputError as error:
                refused += "damaged" in str(error)
    assert refused > 25


def test_a_dataframes_arrays_and_narrow_numbers_read_as_they_print():
    frame = pd.DataFrame(
        {
            "mark": np.array([4.1, 3], np.float32),
            "year": [1999, None],
            "version": [2.0, None],
            "tags": [np.array(["a", "b"]), np.array([], str)],
            "open": np.array([True, False]),
            "references": [np.array(["It is, so.", "It is."]), ["It was."]],
        }
    )
    first = parse_mr("mark[4.1], year[1999], version[2.0], tags[a, b], open[yes]")
    assert [(row.mr, row.text) for row in read_examples(frame)] == [
        (first, "It is, so."),
        (first, "It is."),
        (parse_mr("mark[3.0], open[no]"), "It was."),
    ]


def test_numpys_values_in_a_dict():
    given = {"a": np.float32(4.1), "b": np.array([1, 2]), "c": np.True_}
    assert parse_mr(given) == parse_mr("a[4.1], b[1], b[2], c[yes]")
