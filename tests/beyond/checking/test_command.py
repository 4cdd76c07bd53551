import json
import subprocess
import sys

import openpyxl
import pytest

import mr2text
from mr2text.cli import main

MR = "name[Café Zoë], type[pub], seats[40]"
RIGHT, WRONG = "Café Zoë is a pub with forty seats.", "Café Zoë is a pub in Kent."


@pytest.fixture
def check(capsys):
    def run(*arguments):
        status = main(["check", "--judge", "words", *map(str, arguments)])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err

    return run


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "rows.tsv").write_text(
        f"mr\toutput\n{MR}\t{RIGHT}\n{MR}\t{WRONG}\n", "utf-8"
    )
    return path


def test_a_right_text_exits_with_0(check):
    assert check(MR, RIGHT) == (0, [f"ok: {RIGHT}"], "")


def test_the_json_of_a_wrong_text(check):
    status, (line,), _ = check(MR, WRONG, "--json")
    assert status == 1
    assert json.loads(line) == {
        "mr": MR,
        "text": WRONG,
        "ok": False,
        "missing": ["seats"],
        "unsupported": [
            {"start": 21, "end": 25, "text": "Kent", "reason": "the data has no such name"}
            | {"kind": "unverifiable", "field": None}
        ],
        "coverage": 0.667,
        "support": 0.75,
    }


def test_a_file_ends_with_a_summary_that_stays_out_of_the_json(check, table):
    status, lines, err = check("--input", table)
    assert (status, err, lines[1]) == (1, "", f"2. not ok: {WRONG}")
    assert lines[-1].startswith("1 of 2 ok; 1 with a missing fact; 1 with unsupported words")
    _, records, err = check("--input", table, "--json")
    assert [json.loads(line)["ok"] for line in records] == [True, False]
    assert err == lines[-1] + "\n"


def test_colour_is_for_a_terminal_that_wants_it(check, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in check(MR, WRONG)[1][0]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[31;4mKent\x1b[0m" in check(MR, WRONG)[1][0]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in check(MR, WRONG)[1][0]


def lines_of(path, *rows):
    path.write_text("\n".join(r if isinstance(r, str) else json.dumps(r) for r in rows), "utf-8")
    return path


def test_a_bad_row_is_reported_in_its_place_and_the_others_are_judged(check, tmp_path):
    rows = {"id": 7, "mr": "name[x", "text": "x"}, {"id": "b", "mr": MR, "text": RIGHT}
    status, lines, err = check("--input", path := lines_of(tmp_path / "r.jsonl", *rows), "--json")
    bad, good = map(json.loads, lines)
    assert (status, bad["id"], bad["ok"], good["id"], good["ok"]) == (2, 7, False, "b", True)
    assert bad.keys() == {*good, "error"} and "row 1: malformed MR" in bad["error"]
    assert "1 not judged" in err
    with pytest.raises(mr2text.InputError, match="row 1: malformed MR"):
        mr2text.check_all(path, judge="words")
    assert check(MR)[0] == 2


def test_a_row_with_no_text_gets_a_note_and_never_status_2(check, tmp_path):
    path = lines_of(tmp_path / "r.jsonl", {"mr": MR, "text": None}, {"mr": MR, "text": RIGHT})
    status, _, err = check("--input", path)
    assert status == 1 and "row 1 has no text" in err


@pytest.mark.parametrize(
    ("text", "flags", "status"),
    [
        ("Café Zoë is a pub.", "", 1),
        ("Café Zoë is a pub.", "--allow missing", 0),
        ("Café Zoë is a pub.", "--ignore Seats", 0),
        ("Café Zoë is a pub with 41 seats.", "--ignore seats --allow missing", 1),
        ("Café Zoë is a wonderful pub with 40 seats.", "", 1),
        ("Café Zoë is a wonderful pub with 40 seats.", "--allow opinion", 0),
        (WRONG, "--allow opinion --allow missing", 1),
        (RIGHT, "--allow contradicted", 2),
    ],
)
def test_what_is_allowed_or_ignored(check, text, flags, status):
    assert check(MR, text, *flags.split())[0] == status


def test_what_is_allowed_is_still_listed_and_what_is_ignored_is_not():
    record = {"name": "Umber", "address": {"city": "Alby"}, "staff": [{"age": 31}, {"age": 40}]}
    found = mr2text.check(record, "Umber.", judge="words", allow="missing", ignore="staff.age")
    assert (found.ok, found.missing, found.coverage) == (True, ["address.city"], 0.5)
    assert mr2text.check(record, "Umber.", judge="words", ignore=["address", "staff"]).ok


def test_a_guess_about_a_column_is_told_once(check, tmp_path):
    (path := tmp_path / "r.csv").write_text(
        "name,vaccinated,weight_kg,text\nAl,N,4,Al.\nBo,Y,5,Bo."
    )
    err = check("--input", path)[2]
    assert err.count("vaccinated was read as yes or no") == 1
    assert "weight_kg was read as a quantity in kilogram" in err


def test_the_table_comes_back_with_its_verdicts(check, table, tmp_path):
    assert check("--input", table, "--out", tmp_path / "review.xlsx")[0] == 1
    header, right, wrong = openpyxl.load_workbook(tmp_path / "review.xlsx").active.values
    assert header[:5] == ("mr", "output", "mr2text ok", "mr2text unsupported", "mr2text missing")
    assert right[1:3] == (RIGHT, True)
    assert wrong[2:5] == (False, 'unverifiable: "Kent": the data has no such name', "seats")
    assert check("--input", tmp_path / "review.xlsx")[1] == check("--input", table)[1]


def test_the_page_is_written_and_the_input_never_is(check, table, tmp_path):
    mr2text.check_all(table, judge="words", out=tmp_path / "review.html")
    assert "Kent" in (tmp_path / "review.html").read_text("utf-8")
    before = table.read_bytes()
    for flags in (["--input", table, "--out", table], ["--input", table, "--out", "x.pdf"]):
        assert check(*flags)[:2] == (2, [])
    assert check(MR, RIGHT, "--out", tmp_path / "x.csv")[0] == 2
    assert table.read_bytes() == before


def test_a_closed_pipe_keeps_the_status_of_a_later_failure(tmp_path):
    rows = [{"mr": MR, "text": RIGHT}] * 50 + [{"mr": MR, "text": WRONG}]
    command = "-m mr2text check --judge words --input".split()
    path = lines_of(tmp_path / "r.jsonl", *rows)
    with subprocess.Popen([sys.executable, *command, path], stdout=subprocess.PIPE) as running:
        running.stdout.close()
    assert running.returncode == 1


def marking(*quotes):
    content = json.dumps([{"text": each, "kind": "unverifiable"} for each in quotes])
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": "stop"}]}


def test_a_served_judge_marks_words_and_cannot_overrule_a_figure(serve, check, tmp_path):
    record = {"name": "Umber", "weight_g": 1850, "price (£)": 22}
    text = "Umber weighs 1.85 kg, costs £25 and floats."
    serve(marking("1.85 kg", "floats", "sinks"), *[(200, {"choices": []})] * 2, marking())
    path = lines_of(tmp_path / "r.jsonl", *[{"mr": record, "text": text}] * 3)
    status, lines, err = check("--input", path, "--json", "--judge", "openai:some")
    first, second, third = map(json.loads, lines)
    assert [each["text"] for each in first["unsupported"]] == ["£25", "floats"]
    assert (status, "error" in second, len(third["unsupported"])) == (2, True, 1)
    assert "'sinks'" in err and "4 requests" in err
