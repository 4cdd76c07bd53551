import json
import sys

import pytest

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


def test_a_bad_row_is_refused_before_any_is_judged(check, table):
    table.write_text(table.read_text("utf-8") + "name[x\ty.\n", "utf-8")
    status, lines, err = check("--input", table)
    assert (status, lines) == (2, [])
    assert "rows.tsv, row 4: malformed MR" in err
    assert check(MR)[0] == 2
