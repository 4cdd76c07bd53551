import re

import pytest

from mr2text import InputError
from mr2text.data import parse_mr
from mr2text.data.download import data_folder
from mr2text.evaluation import (
    agreement,
    quintd_texts,
    rating_agreement,
    span_agreement,
    webnlg_texts,
)
from mr2text.evaluation.labelled import Labelled

MR = parse_mr("name[Umber]")


def test_sentences_and_words_are_marked_by_any_overlap():
    text = "By J. Lune. It is big. it is old! Go."  # three sentences, ten words
    texts = [Labelled(n, "", MR, text, {"human": [(6, 8), (34, 36)]}) for n in range(3)]
    scores = span_agreement(texts, [[(0, 2), (12, 14), (29, 32)]] * 3)
    assert (scores["precision"], scores["recall"], scores["F1"]) == (0.5, 0.5, 0.5)
    assert (scores["word precision"], scores["word recall"]) == (0, 0)
    scores = span_agreement(texts, [[(6, 10)], [(0, 37)], []])
    assert (scores["word precision"], scores["word recall"]) == (3 / 11, 3 / 6)
    assert scores["low"] < scores["F1"] < scores["high"]


def test_correlation_with_ratings():
    texts = [Labelled(n // 2, "", MR, "", {"good": y}) for n, y in enumerate([1, 3, 2, 4])]
    assert rating_agreement(texts, [1, 2, 3, 4], "good")["r"] == pytest.approx(0.8)


def test_quintd_gives_the_known_scores_of_two_baselines(monkeypatch):
    if not (data_folder() / "quintd").is_dir():
        pytest.skip("needs a clone of Quintd in the data folder; see docs/checking.md")
    # The figures are from a separate script, which also split after initials.
    sentence = re.compile(r"\S.*?(?:(?<=[.!?])(?=\s+[A-Z])|$)", re.DOTALL)
    monkeypatch.setattr(
        agreement, "sentences_of", lambda text: (m.span() for m in sentence.finditer(text))
    )
    texts = quintd_texts("reporting")
    gpt4 = span_agreement(texts, [each.labels["gpt-4"] for each in texts])
    everything = span_agreement(texts, [[(0, len(each.text))] for each in texts])
    assert (len(texts), round(gpt4["F1"], 2), round(everything["F1"], 2)) == (120, 0.63, 0.49)


def test_without_quintd_the_message_says_where_to_put_it(tmp_path, monkeypatch):
    monkeypatch.setenv("MR2TEXT_DATA", str(tmp_path))
    with pytest.raises(InputError, match=r"clone github\.com/kasnerz/quintd"):
        quintd_texts("tuning")


def test_webnlg_has_sixteen_systems_in_two_parts(corpus_file):
    corpus_file("webnlg-2020/outputs/cuni-ufal.txt")
    texts = webnlg_texts("tuning") + webnlg_texts("reporting")
    assert (len({each.record for each in texts}), len(texts)) == (178, 16 * 178 - 1)
