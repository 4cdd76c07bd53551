"""WebNLG's and DART's files, and WebNLG's scores. The rows written here are synthetic."""

import json

import pytest
from sacrebleu.metrics import BLEU, CHRF

import mr2text
from mr2text.data import InputError, Item, group_by_mr, is_downloaded, load_split, parse_mr
from mr2text.data.readers.entries import read_entries
from mr2text.evaluation import Scores
from mr2text.evaluation.metrics import bleu_of
from mr2text.evaluation.webnlg import WebnlgScorer

ENTRIES = [
    (["Elm", "country", "Norland"], ["Elm is a town in Norland.", "Elm is in Norland."]),
    (["Norland", "[TITLE]", "x | " + "y" * 400], ["The title of Norland is a long one."]),
    (["Elm", "country", "Norland"], ["Elm is a town in Norland.", "Elm is in Norland."]),
]
OUTPUTS = ["Elm is a town in norland.", "The title of Norland is long.", "Elm is in Norland."]


def xml(entries=ENTRIES, lex="<lex>{}</lex>"):
    body = "".join(
        f"<entry><mtriple>{' | '.join(triple)}</mtriple>{''.join(map(lex.format, texts))}</entry>"
        for triple, texts in entries
    )
    return f"<benchmark><entries>{body}</entries></benchmark>"


def webnlg_entry(triple, texts):
    parts = dict(zip(["subject", "property", "object"], triple, strict=True))
    return {"modifiedtripleset": [parts], "lexicalisations": [{"lex": text} for text in texts]}


def json_lines(entry):
    return "\n".join(json.dumps(entry(*each)) for each in ENTRIES)


FORMS = {
    "xml": xml(),
    "empty texts": xml(lex="<lex>{}</lex><lex/>"),
    "languages": xml(lex="<lex lang='EN-gb'>{}</lex><lex xml:lang='de'>Ja.</lex>"),
    "markup": xml().replace(" in ", " <b>in</b><br/>"),
    "enriched": xml(lex="<lex><references>A</references><text>{}</text><template/></lex>"),
    "a namespace": xml().replace("<benchmark>", "<benchmark xmlns='urn:x'>"),
    "an empty part": xml().replace("<entry>", "<entry><mtriple> | notes | b</mtriple>"),
    "webnlg's json": json.dumps(
        {"entries": [{n: webnlg_entry(*each)} for n, each in enumerate(ENTRIES)]}, indent=1
    ),
    "dart's json": json.dumps(
        [{"tripleset": [t], "annotations": [{"text": x} for x in xs]} for t, xs in ENTRIES]
    ),
    "dart by columns": json_lines(lambda t, xs: {"tripleset": [t], "annotations": {"text": xs}}),
    "webnlg by columns": json_lines(
        lambda t, xs: {
            "modified_triple_sets": {"mtriple_set": [[" | ".join(t)]]},
            "lex": {"text": xs, "lang": ["en"] * len(xs)},
        }
    ),
}


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder


def bleu(corpus, outputs=OUTPUTS, **options):
    return mr2text.score(corpus, outputs, meteor=False, **options).bleu


def right(outputs=OUTPUTS, entries=ENTRIES, lowercase=True):
    streams = [[[*texts, None][n] for _, texts in entries] for n in range(2)]
    return pytest.approx(BLEU(lowercase=lowercase).corpus_score(outputs, streams).score / 100)


@pytest.mark.parametrize("form", FORMS)
def test_each_entry_is_scored_and_each_text_checked(tmp_path, form):
    path = saved(tmp_path, {"rows": FORMS[form]}) / "rows"
    assert bleu(path) == right()
    pairs = [(parse_mr([triple]), text) for triple, texts in ENTRIES for text in texts]
    assert [(row.mr, " ".join(row.text.split())) for row in read_entries(path)] == pairs


def test_an_entry_without_a_reference_keeps_its_line(tmp_path, caplog):
    path = saved(tmp_path, {"rows": xml([(["a", "b", "c"], []), *ENTRIES])}) / "rows"
    assert bleu(path, ["Anything.", *OUTPUTS]) == right()
    assert "1 of the 4 outputs are not scored" in caplog.text


PARALLEL = [
    "\n".join(texts[0] for _, texts in ENTRIES) + "\n",
    f"{ENTRIES[0][1][1]}\r\n\r\n{ENTRIES[2][1][1]}",
]


@pytest.mark.parametrize(
    ("files", "given"),
    [
        ({"reference0": PARALLEL[0], "reference1": PARALLEL[1], "README": "Ours."}, ""),
        ({"a-ref1.lex": PARALLEL[0], "a-ref2.lex": PARALLEL[1], "b-ref1.lex": "B."}, "a-ref"),
        ({"test/1/a.xml": xml(ENTRIES[:1]), "test/2/a.xml": xml(ENTRIES[1:]), "dev/a.xml": ""}, ""),
        ({"dev/1/a.xml": xml(ENTRIES[:1]), "dev/2/a.xml": xml(ENTRIES[1:])}, "dev"),
        ({"test/testdata_with_lex.xml": xml(), "test/testdata_unseen_with_lex.xml": xml()}, ""),
        ({"ours-v1-test.json": FORMS["dart's json"], "ours-v1-dev.json": ""}, ""),
    ],
)
def test_folders(tmp_path, files, given):
    assert bleu(saved(tmp_path, files) / given) == right()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ref0": PARALLEL[0], "ref1": "One line."}, "ref1: it has fewer lines"),
        ({"a-ref0": "A.", "b-ref0": "B."}, "2 sets of references"),
        ({"train/a.xml": xml()}, "starts with 'test'"),
    ],
)
def test_a_folder_in_doubt_is_refused(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        bleu(saved(tmp_path, files))


def test_cased_keeps_letter_case_and_says_so(tmp_path):
    path = saved(tmp_path, {"rows": xml()}) / "rows"
    lower = [text.lower() for text in OUTPUTS]
    found = mr2text.score(path, OUTPUTS, against=lower, cased=True, meteor=False)
    assert found.bleu == right(lowercase=False) != bleu(path) and "case:mixed" in found.settings
    assert found.against.gain == pytest.approx(found.bleu - bleu(path, lower, cased=True))


def test_outputs_are_never_joined_to_another_subject(tmp_path):
    files = {"rows": xml(ENTRIES[:1]), "outputs": "Oak | country | Norland\tOak is in Norland."}
    with pytest.raises(InputError, match="have no MR"):
        bleu(saved(tmp_path, files) / "rows", tmp_path / "outputs")


def test_the_challenges_scores_for_all_entries_and_for_each_part():
    items = [Item(parse_mr([triple]), tuple(texts)) for triple, texts in ENTRIES]
    scorer = WebnlgScorer(items, ["seen", "unseen_categories", "seen"], range(3))
    found = scorer.score(OUTPUTS).to_json()
    assert found["bleu"] == right(lowercase=False)
    assert found["bleu_seen"] == right(OUTPUTS[::2], ENTRIES[::2], lowercase=False)
    chrf = CHRF(word_order=2, eps_smoothing=True).sentence_score(OUTPUTS[1], ENTRIES[1][1])
    assert found["chrf_unseen_categories"] == pytest.approx(chrf.score / 100)


@pytest.fixture(scope="module")
def webnlg():
    if not is_downloaded("webnlg"):
        pytest.skip("needs the corpus: run `mr2text fetch webnlg`")


@pytest.mark.parametrize(("split", "size"), [("dev", (4464, 1667)), ("test", (5150, 1779))])
def test_webnlg_has_its_published_size(webnlg, split, size):
    examples = load_split("webnlg", split)
    assert (len(examples), len(group_by_mr(examples))) == size


def test_quotes_and_short_outputs_get_their_published_bleu(webnlg, corpus_file, monkeypatch):
    def only_bleu(scorer, outputs, meteor):  # the other metrics take seconds
        sums = [sum(column) for column in zip(*scorer._statistics(outputs), strict=True)]
        return Scores(bleu_of(sums), 0, None, 0, 0, None)

    monkeypatch.setattr(WebnlgScorer, "score", only_bleu)
    outputs = corpus_file("webnlg-2020/outputs/TGen.txt")
    assert bleu("webnlg", outputs) == pytest.approx(0.5093, abs=1e-4)
