"""What was written against a release, or stored with one, still works."""

import inspect
import json
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

import mr2text
from mr2text.beyond.faithful import style
from mr2text.data.files import fingerprint
from mr2text.models.folder import SHIPPED
from mr2text.slug2slug.delex.lexicalising import delexicalise

RELEASED = Path(__file__).with_name("released")
LATER = RELEASED / "eb83bb7"
NAMES = [
    entry
    for folder in (RELEASED, LATER)
    for entry in json.loads((folder / "names.json").read_bytes()).items()
]
TEXTS = [
    json.loads(line)
    for folder in (RELEASED, LATER)
    for line in (folder / "texts.jsonl").read_bytes().splitlines()
]
MODULES = sorted({name.partition(":")[0] for name, _ in NAMES})
EXTRAS = "IPython ipywidgets matplotlib nltk openai pandas pycocoevalcap seaborn spacy".split()


def parameters(function):
    """In the notation of names.json."""
    marks = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return [
        marks.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


def positional(listed):
    return [each for each in listed if not each.startswith(":")]


@pytest.mark.parametrize("module", MODULES)
def test_every_released_name_imports_and_takes_its_arguments(module):
    for name, listed in (entry for entry in NAMES if entry[0].startswith(f"{module}:")):
        assert name.partition(":")[2].split(".")[0] in import_module(module).__all__
        found = resolve_name(name)
        if listed is not None:
            then, now = listed.split(), parameters(found)
            assert set(then) <= set(now), name
            assert positional(now)[: len(positional(then))] == positional(then), name
            assert all(each.endswith("=") for each in set(now) - set(then)), name


def run_without(packages, code):
    hidden = f"import sys; sys.modules.update(dict.fromkeys({packages}))"
    done = subprocess.run([sys.executable, "-c", f"{hidden}\n{code}"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_only_the_report_needs_an_extra():
    modules = [module for module in MODULES if module != "mr2text.report"]
    run_without(EXTRAS, "\n".join(f"from {module} import *" for module in modules))


def test_aligning_scoring_and_the_words_judge_need_no_torch():
    rooms = "data text prepare judges evaluation".split()
    calls = """
import mr2text
assert not mr2text.align(mr2text.text.load_domain("e2e"), "name[Umber]", "Umber.").errors
assert mr2text.check("name[Umber]", "Umber.", judge="words", domain="e2e").ok
texts = [each.references[0] for each in group_by_mr(load_split("sample", "test"))]
assert mr2text.score("sample", texts, meteor=False).bleu > 0.99
"""
    imports = "\n".join(f"from mr2text.{room} import *" for room in rooms)
    run_without([*EXTRAS, "torch", "transformers"], imports + calls)


def test_the_released_subpackages_are_attributes_of_the_package():
    run_without([], "import mr2text; mr2text.text.tokenise, mr2text.data.MR, mr2text.judges.Check")


def test_a_released_tuned_folder_opens(monkeypatch):
    monkeypatch.chdir(LATER)  # it names its base by a relative path
    result = mr2text.load("tuned").generate("fee[£90], name[Zoë Tŷ], species[ferret]")
    assert all(value in result.text for value in ("£90", "Zoë Tŷ", "ferret"))
    assert (result.errors, result.objections) == (0, [])


def test_a_released_folder_keeps_its_forecast():
    stored = (LATER / "forecast" / "crowd.forecast").read_bytes()
    assert mr2text.load(LATER / "forecast").forecast.to_bytes() == stored


# Faithful biographies have since gained aggregation and referring expressions.
@pytest.mark.parametrize(
    ("name", "method"),
    sorted({(row["model"], row["method"]) for row in TEXTS} - {("wikiperson", "faithful")}),
)
def test_a_released_model_writes_exactly_what_it_wrote(name, method, monkeypatch):
    # No release tried clumsy wordings last. The next test has that step.
    monkeypatch.setattr(style, "clumsy_wordings", lambda *_: ())
    model = mr2text.load(RELEASED / name if (RELEASED / name).is_dir() else name)
    rows = [row for row in TEXTS if (row["model"], row["method"]) == (name, method)]
    results = list(model.generate_all([row["result"]["mr"] for row in rows], method=method))
    assert rows and [each.to_json() for each in results] == [row["result"] for row in rows]
    assert [each.candidates[0].member for each in results] == [row["member"] for row in rows]


def test_a_released_forecast_rewords_only_its_clumsy_texts():
    model, own = mr2text.load(LATER / "forecast"), ("eb83bb7/forecast", "faithful")
    released = [row["result"] for row in TEXTS if (row["model"], row["method"]) == own]
    assert released
    for old in released:
        new = model.generate(old["mr"])
        assert new.to_json() | {"text": old["text"]} == old
        tokens = delexicalise(model.domain, new.mr, old["text"])
        assert new.text == old["text"] or any(style.clumsy_wordings(model.domain, tokens))


def test_a_released_biography_domain_still_serves_a_planner_folder(tmp_path):
    """The folder is as that release wrote it: the shipped weights are also its."""
    folder = shutil.copytree(SHIPPED / "wikiperson", tmp_path / "model")
    domain = (RELEASED / "biography.toml").read_text(encoding="utf-8")
    (folder / "domain.toml").write_text(domain, encoding="utf-8")
    index = json.loads((folder / "model.json").read_bytes())
    index["files"]["domain.toml"] = fingerprint(domain)
    (folder / "model.json").write_text(json.dumps(index))
    model = mr2text.load(folder)
    assert not model.domain.stages
    for row in (row for row in TEXTS if row["model"] == "wikiperson"):
        result = model.generate(row["result"]["mr"], method=row["method"])
        if row["method"] == "paper":
            assert result.to_json() == row["result"]
        else:
            assert (result.errors, result.objections) == (0, [])
            assert result.text.count("Ada Quill") == 1
