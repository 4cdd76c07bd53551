"""From a table with gaps to the same table filled. All rows are synthetic."""

import json
import math

import openpyxl
import pandas as pd
import pytest

import mr2text
from mr2text import InputError
from mr2text.beyond.checking.words import words_judge
from mr2text.beyond.pretrained.model import PretrainedModel
from mr2text.cli import main
from mr2text.models.filling import REVIEW, STATE
from mr2text.seams import Proposal

HEADER = ["name", "town", "description"]
ROWS = [["Umber", "Alby", "My own words."], ["Nib", "Ostby", None], ["Moss", "Skarn", None]]
FILLED = ["My own words.", "Nib is in Ostby.", "Moss is in Skarn."]


class Placing:
    """Says where a thing is. It has nothing to say of Nowhere, and is stopped at `stop`."""

    at_once, most_facts = 1, math.inf

    def __init__(self, stop=None):
        self.stop, self.asked = stop, []

    def check(self, mr):
        pass

    def __call__(self, mrs, count, opening=True):
        [mr] = mrs
        [name], [town] = mr.values("name"), mr.values("town")
        if name == self.stop:
            raise KeyboardInterrupt
        self.asked.append(mr)
        return [[] if town == "Nowhere" else [Proposal(f"{name} is in {town}.")]]


def fill(source, out, stop=None, **options):
    """The names of the rows that were written."""
    model = PretrainedModel("placing", Placing(stop), words_judge())
    results = mr2text.generate_all(model, source, out=out, **options)
    return [each.mr.values("name")[0] for each in results]


def save(path, table):
    if not isinstance(table, pd.DataFrame):
        table = pd.DataFrame(table, columns=HEADER)
    if path.suffix == ".jsonl":
        table.to_json(path, orient="records", lines=True)
    else:
        (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index=False)
    return path


def read(path):
    if path.suffix == ".jsonl":
        return pd.DataFrame(map(json.loads, path.read_text("utf-8").splitlines())).fillna("")
    return (pd.read_excel if path.suffix == ".xlsx" else pd.read_csv)(path, dtype=str).fillna("")


def edit(path, row, column, value):
    table = read(path)
    table.loc[row, column] = value
    save(path, table)


@pytest.fixture(params=["xlsx", "csv", "jsonl"])
def files(request, tmp_path):
    return save(tmp_path / f"in.{request.param}", ROWS), tmp_path / f"out.{request.param}"


def test_only_the_empty_cells_are_filled_and_the_input_is_left_alone(files):
    before = files[0].read_bytes()
    assert fill(*files) == ["Nib", "Moss"]
    table = read(files[1])
    assert list(table) == [*HEADER, REVIEW, STATE] and files[0].read_bytes() == before
    assert (list(table.description), set(table[REVIEW])) == (FILLED, {""})


def test_a_text_that_needs_a_look_says_why(files):
    edit(files[0], 1, "town", "Nowhere")
    fill(*files)
    assert list(read(files[1])[REVIEW]) == ["", "a plain sentence for town", ""]


def test_a_stopped_run_resumes(files):
    with pytest.raises(KeyboardInterrupt):
        fill(*files, stop="Moss")
    assert list(read(files[1]).description) == [*FILLED[:2], ""]
    assert fill(*files) == ["Moss"] and list(read(files[1]).description) == FILLED


def test_an_edited_text_is_kept_and_an_emptied_one_is_written_again(files):
    fill(*files)
    edit(files[1], 1, "description", "Nib, by the sea.")
    edit(files[1], 2, "description", "")
    assert fill(*files) == ["Moss"] and fill(*files) == []
    assert list(read(files[1]).description) == [FILLED[0], "Nib, by the sea.", FILLED[2]]


def test_a_changed_row_is_written_again_unless_its_text_was_edited(files):
    fill(*files)
    edit(files[1], 1, "description", "Nib, by the sea.")
    save(files[0], [ROWS[0], ["Moss", "Alby", None], ["Nib", "Alby", None]])
    assert fill(*files) == ["Moss"]
    table = read(files[1])
    assert list(table.description[1:]) == ["Moss is in Alby.", "Nib, by the sea."]
    assert ["has changed" in each for each in table[REVIEW]] == [False, False, True]


def test_an_edited_text_whose_row_is_gone_stops_the_run(files):
    fill(*files)
    edit(files[1], 2, "description", "Moss, on the hill.")
    save(files[0], ROWS[:2])
    with pytest.raises(InputError, match="has an edited text"):
        fill(*files)
    assert read(files[1]).description[2] == "Moss, on the hill."


def test_neither_the_input_nor_a_strangers_file_is_written_over(files):
    before = save(files[1], ROWS).read_bytes()
    for out, message in [(files[0], "input"), (files[1], "no telling")]:
        with pytest.raises(InputError, match=message):
            fill(files[0], out)
    assert files[1].read_bytes() == before


def test_a_row_that_is_refused_fails_alone(files):
    edit(files[0], 1, "town", "x" * 6000)
    with pytest.raises(InputError, match="characters"):
        fill(*files)
    table = read(files[1])
    assert table.description[2] == FILLED[2] and "not written" in table[REVIEW][1]


def test_a_workbook_keeps_its_sheets_and_formats_and_a_text_stays_text(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEADER, ROWS[0], ["=Nib", "Ostby"]):
        book.active.append(row)
    book.active["A3"].data_type, book.active["B2"].font = "s", openpyxl.styles.Font(bold=True)
    book.create_sheet("Sums")["A1"] = "=1+1"
    book.save(tmp_path / "in.xlsx")
    fill(tmp_path / "in.xlsx", tmp_path / "out.xlsx")
    filled = openpyxl.load_workbook(tmp_path / "out.xlsx")
    cell = filled.active["C3"]
    assert (cell.value, cell.data_type) == ("=Nib is in Ostby.", "s")
    assert filled.active["B2"].font.bold and filled["Sums"]["A1"].value == "=1+1"


def test_an_ignored_column_is_not_shown_to_the_writer_but_stays_in_the_table(files):
    save(files[0], pd.DataFrame(ROWS, columns=HEADER).assign(cost="£3"))
    model = PretrainedModel("placing", writer := Placing(), words_judge())
    mr2text.generate_all(model, files[0], out=files[1], ignore="Cost")
    assert [len(mr.slots) for mr in writer.asked] == [2, 2]
    assert list(read(files[1]).description) == FILLED and set(read(files[1]).cost) == {"£3"}


def test_the_command_fills_a_table_with_a_shipped_model_too(tmp_path, capsys):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("name,food,cost,text\nUmber,Thai,3,Mine.\nNib,Thai,4,\n")
    command = ["generate", "e2e", "--input", str(source), "--method", "paper", "--ignore", "cost"]
    assert main([*command, "--out", str(out)]) == 0
    printed, notes = capsys.readouterr()
    assert list(read(out).text) == ["Mine.", printed.strip()] and "Nib" in printed
    assert "1 written, 1 kept, 0 empty" in notes
    assert main(command) == 0 and len(capsys.readouterr().out.splitlines()) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["name[Nib]", "--out", "out.csv"], "needs --input"),
        (["--input", "in.csv", "--out", "out.csv", "--texts", "2"], "no --texts"),
        (["name[Nib]", "--instruction", "Be brief."], "--instruction is for"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, message, capsys):
    assert main(["generate", "e2e", *options]) == 2 and message in capsys.readouterr().err
