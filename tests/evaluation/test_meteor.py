import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from mr2text.data import group_by_mr, load_split
from mr2text.evaluation import meteor, score_items, shortfalls

pytestmark = pytest.mark.skipif(not meteor.meteor_is_available(), reason="needs Java")

SCORE = """
from mr2text.evaluation.meteor import meteor
print(meteor(["The café is by the river."], [["The café is beside the river."]]))
"""


def test_meteor_works_where_decimals_have_a_comma():
    german = "-Duser.language=de -Duser.country=DE"  # what Java makes of LANG, if that is installed
    environment = os.environ | {"LC_ALL": "de_DE.UTF-8", "JAVA_TOOL_OPTIONS": german}
    done = subprocess.run(
        [sys.executable, "-c", SCORE], env=environment, capture_output=True, timeout=120, check=True
    )
    assert float(done.stdout) == pytest.approx(0.384975, abs=1e-6)  # pycocoevalcap's, in English


@pytest.mark.parametrize("stop", [ChildProcessError, KeyboardInterrupt])
def test_a_jar_that_dies_or_is_interrupted_is_not_waited_for(monkeypatch, stop):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    jar = meteor._jar()
    monkeypatch.setattr(meteor, "_stanford_tokens", list)
    if stop is KeyboardInterrupt:
        monkeypatch.setattr(jar, "ask", interrupt)
    else:
        jar._process.kill()
    with pytest.raises(stop):
        meteor.meteor(["a pub"], [["an inn"]])
    assert jar._process.poll() is not None and not meteor._jar.cache_info().currsize


def test_a_systems_shortfall_is_its_worst_metrics_gap_to_the_best_system():
    items = group_by_mr(load_split("sample", "dev"))[:12]
    firsts = [item.references[0] for item in items]
    outputs = {
        "cut": [*firsts[:3], *(text.rsplit(" ", 3)[0] for text in firsts[3:])],
        "padded": [f"Well you know {text} and so on" for text in firsts],
    }
    scores = pd.DataFrame(
        {name: score_items(items, texts, None).to_json() for name, texts in outputs.items()}
    ).loc[["bleu", "nist", "meteor", "rouge_l"]]
    expected = (1 - scores.div(scores.max(axis=1), axis=0)).max()
    counts = np.array(meteor.meteor_statistics(outputs["cut"], [i.references for i in items]))
    assert meteor.meteor_of(counts.sum(0).tolist()) == pytest.approx(scores.cut["meteor"])
    for name, found in shortfalls(items, outputs, resamples=20).items():
        assert found[0] == pytest.approx(expected[name])
        assert len(found) == 21
    twins = shortfalls(items, outputs | {"twin": outputs["padded"]}, resamples=20)
    assert list(twins["twin"]) == list(twins["padded"]) and twins["twin"].std() > 0
