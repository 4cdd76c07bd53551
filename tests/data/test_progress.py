from mr2text.data.progress import progress


def test_a_log_gets_whole_lines(capsys):
    assert list(progress(range(2, 4), "tuning", total=4, initial=2, seconds=0)) == [2, 3]
    out, err = capsys.readouterr()
    assert not out and "\r" not in err and "\x1b" not in err
    assert any(line.startswith("tuning: 3 of 4 in ") for line in err.splitlines())


def test_a_short_task_leaves_nothing_in_a_log(capsys):
    list(progress(range(3), "tuning", seconds=3600))
    assert capsys.readouterr().err == ""
