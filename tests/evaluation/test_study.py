import json
import random
import shutil
from itertools import permutations
from pathlib import Path

import pytest

from mr2text import InputError
from mr2text.evaluation import Study, rank_systems, study_agreement, study_measures, study_ratings
from mr2text.evaluation.study_results import alpha

MRS = [f"name[<b>x</b> $a_b$ {n}], food[Thai]" for n in range(6)]
OUTPUTS = {
    "good-system": [f"<b>x</b> $a_b$ {n} is Thai." for n in range(6)],
    "poor-system": [f"Number {n}." for n in range(6)],
}


@pytest.fixture
def study(tmp_path):
    return Study(MRS, OUTPUTS, tmp_path / "ratings")


def rate(study, rater, favourite="good-system"):
    for item, choices in study.screens(rater):
        for choice in choices:
            study.save(rater, item, choice, "missing", int("poor-system" in choice.systems))
            study.save(rater, item, choice, "naturalness", 1 + (favourite in choice.systems))


def test_each_rater_has_an_order_of_their_own_and_keeps_it(study):
    assert study.screens("Ada") == study.screens(" ada ") != study.screens("Kai")
    assert sorted(item for item, _ in study.screens("Ada")) == list(range(6))
    assert len({choices[0].systems for _, choices in study.screens("Ada")}) == 2


def test_merged_answers_give_the_measures_the_agreement_and_a_ranking(study, tmp_path):
    rate(study, "Ada")
    rate(elsewhere := Study(MRS, OUTPUTS, tmp_path / "laptop"), "../Kai")
    shutil.copytree(elsewhere.folder, study.folder, dirs_exist_ok=True)
    shutil.copy(next(elsewhere.folder.iterdir()), study.folder / "sent twice.json")
    assert study_measures(study) == {
        "good-system": {"error rate": 0, "naturalness": 2, "answers": 24},
        "poor-system": {"error rate": 0.5, "naturalness": 1, "answers": 24},
    }
    assert rank_systems(study_ratings(study))[0].system == "good-system"
    rate(study, "Bo", favourite="poor-system")
    agreement = study_agreement(study)
    assert agreement["missing"] == 1
    assert agreement["naturalness"] < 0


@pytest.mark.parametrize("favourite", OUTPUTS)
def test_raters_with_one_name_on_different_computers_all_count(study, tmp_path, favourite):
    rate(study, "Ada (2)")
    for computer, liked in enumerate(["good-system", favourite, favourite]):
        rate(elsewhere := Study(MRS, OUTPUTS, tmp_path / str(computer)), "Ada", liked)
        shutil.copytree(elsewhere.folder, study.folder, dirs_exist_ok=True)
    assert study.raters() == {"Ada": 6, "Ada (2)": 6, "Ada (3)": 6, "Ada (4)": 6}
    assert len(study_ratings(study)) == 24
    with pytest.raises(InputError, match="several raters named 'Ada'"):
        rate(study, "Ada")


def test_a_file_that_is_handed_in_early_and_again_later_is_one_raters(study, tmp_path):
    item, choices = study.screens("Ada")[0]
    study.save("Ada", item, choices[0], "missing", int("poor-system" in choices[0].systems))
    shutil.copy(next(study.folder.iterdir()), study.folder / "early.json")
    rate(Study(MRS, OUTPUTS, study.folder), "ADA")
    assert list(study.raters().values()) == [6]


def test_alpha_on_a_case_worked_by_hand():
    # Six "a" and four "b" can be paired, and two units disagree: 1 - 9 * 4 / (100 - 36 - 16).
    assert alpha(["aa", "aa", "bb", "ab", "ab", "c"]) == pytest.approx(0.25)
    assert alpha(["aa", "b"]) is None


def test_equal_texts_are_rated_once(tmp_path):
    study = Study(MRS[:1], {"a": ["Same."], "b": ["Same."]}, tmp_path)
    ((item, (choice,)),) = study.screens("Ada")
    study.save("Ada", item, choice, "naturalness", 2)
    assert study_ratings(study) == [{"a": 2, "b": 2}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "format 3"),
        ({"study": "other"}, "other MRs or texts"),
        ({"answers": [[0, "Number 0.", "missing", 9]]}, "damaged"),
        ({"answers": [[0, "Number 1.", "missing", 1]]}, "damaged"),
        ({"answers": [[9, "Number 0.", "missing", 1]]}, "damaged"),
        ({"rater": None}, "damaged"),
        ({"answers": [[0, "Number 0.", "missing", 2]]}, "different answers from 'Ada'"),
    ],
)
def test_a_file_that_does_not_belong_is_refused(study, change, cause):
    rate(study, "Ada")
    stored = json.loads(next(study.folder.iterdir()).read_bytes())
    (study.folder / "zz.json").write_text(json.dumps(stored | change))
    with pytest.raises(InputError, match=cause):
        study.answers()


def test_agreement_matches_krippendorffs_worked_example(tmp_path):
    # "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units, nominal.
    observers = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    mrs = [f"name[{n}], a[x], b[x], c[x], d[x]" for n in range(12)]
    study = Study(mrs, {"one": ["Same."] * 12, "other": ["Same."] * 12}, tmp_path)
    for rater, values in observers.items():
        for item, (choice,) in study.screens(rater):
            if values[item] != ".":
                study.save(rater, item, choice, "missing", int(values[item]))
    assert study_agreement(study)["missing"] == pytest.approx(0.743, abs=5e-4)


def ranked(folder, names, rank):
    """A study of three systems, whose texts start with 1, 2 and 3."""
    outputs = {name: [f"{k} {n}" for n in range(6)] for k, name in enumerate(names, 1)}
    study = Study(MRS, outputs, folder)
    for rater in ("Ada", "Kai", "Bo"):
        for item, choices in study.screens(rater):
            for choice in choices:
                study.save(rater, item, choice, "naturalness", rank(rater, choice.text))
    return study


def test_agreement_does_not_depend_on_the_names_of_the_systems(tmp_path):
    def one_slip(rater, text):
        return 3 if (rater, text) == ("Kai", "1 0") else int(text[0])

    found = [
        study_agreement(ranked(tmp_path / "".join(names), names, one_slip))["naturalness"]
        for names in permutations("abc")
    ]
    # Of 108 judgements, 2 are ties and 53 go each way. Four of the 36 units hold a dissenter.
    assert found == pytest.approx([1 - 107 * 8 / (108**2 - 2 * 53**2 - 2**2)] * 6)


def test_agreement_is_one_if_all_rank_alike_and_near_zero_if_they_guess(tmp_path):
    alike = ranked(tmp_path / "alike", "abc", lambda _, text: int(text[0]))
    assert study_agreement(alike)["naturalness"] == 1
    guesses = ranked(
        tmp_path / "guess", "abc", lambda *seed: random.Random(str(seed)).randint(1, 3)
    )
    assert abs(study_agreement(guesses)["naturalness"]) < 0.25


def test_a_raters_file_is_the_same_whichever_system_wrote_which_text(tmp_path):
    def files(names):
        study = ranked(tmp_path / names, names, lambda _, text: int(text[0]))
        found = {path.name: path.read_text("utf-8") for path in study.folder.iterdir()}
        return {  # less the random mark, with which its name ends
            name[:-13]: content.replace(name[-13:-5], "") for name, content in found.items()
        }

    assert files("abc") == files("cab") == files("xyz")


def test_the_raters_are_listed_and_a_macs_hidden_files_are_not_read(study):
    rate(study, "Kai")
    item, choices = study.screens("ada")[0]
    study.save("ada", item, choices[0], "missing", 0)
    for path in list(study.folder.iterdir()):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7\0\2\0\0Mac OS X")
    assert list(study.raters().items()) == [("ada", 0), ("Kai", 6)]


@pytest.mark.parametrize("folder", ["ratings", "eb83bb7/ratings"], ids=["format 1", "format 2"])
def test_a_released_file_opens_and_can_be_carried_on(tmp_path, folder):
    shutil.copytree(Path(__file__).parents[1] / "released" / folder, tmp_path / "ratings")
    study = Study(
        ["name[Umber], food[Thai]", "name[Fig], eatType[pub]"],
        {
            "full": ["Umber serves Thai food.", "Fig is a pub."],
            "terse": ["Umber is open.", "Fig is a pub."],
        },
        tmp_path / "ratings",
    )
    assert study.raters() == {"Zoë": 2}
    assert study_measures(study)["terse"] == {"error rate": 0.25, "naturalness": 1.5, "answers": 4}
    study.save("Zoë", 1, *dict(study.screens("Zoë"))[1], "missing", 1)
    assert study_measures(study)["terse"] == {"error rate": 0.5, "naturalness": 1.5, "answers": 4}
    (carried_on,) = study.folder.iterdir()
    assert "terse" not in carried_on.read_text("utf-8")
    rate(namesake := Study(study.mrs, study.outputs, tmp_path / "laptop"), "Zoë")
    shutil.copytree(namesake.folder, study.folder, dirs_exist_ok=True)
    assert study.raters() == {"Zoë": 2, "Zoë (2)": 2}
