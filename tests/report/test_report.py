import pandas as pd
import pytest

from mr2text.data import InputError
from mr2text.report import Results, formatted, save_table


def test_a_measurement_keeps_its_provenance_and_says_where_it_is_from(tmp_path, capsys):
    rows = [{"system": "é", "bleu": 0.25}, {"system": "b", "bleu": None}]
    results = Results(tmp_path)
    results.save("scores", rows, seed=3)
    pd.testing.assert_frame_equal(results.load("scores"), pd.DataFrame(rows))
    Results(tmp_path).load("scores")
    assert capsys.readouterr().out.splitlines() == [
        "Measured in this run: compact/scores.json, checksum d82cb5",
        "Stored measurement: compact/scores.json, checksum d82cb5",
    ]
    assert results.measurement("scores").provenance["seed"] == 3
    with pytest.raises(InputError, match="recompute"):
        Results(tmp_path, "paper").load("scores")


def test_text_stays_text_in_every_table_format(tmp_path):
    table = pd.DataFrame({"system": ["=A1|<b> $a_b$ 5%"], "bleu": [0.5], "meteor": [None]})
    save_table(formatted(table.set_index("system")), tmp_path, "t")
    read = {path.suffix: path.read_text("utf-8").splitlines() for path in tmp_path.glob("*/t.*")}
    assert read[".csv"] == ["system,BLEU,METEOR", "'=A1|<b> $a_b$ 5%,0.5000,–"]
    assert read[".md"][2] == r"| =A1\|\<b\> \$a\_b\$ 5% | 0.5000 | – |"
    assert (
        read[".tex"][4] == r"=A1\textbar{}\textless{}b\textgreater{} \$a\_b\$ 5\% & 0.5000 & – \\"
    )
