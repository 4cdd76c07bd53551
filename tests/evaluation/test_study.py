import json
import shutil

import pytest

from mr2text import InputError, report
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
        ({"format": 2}, "format 2"),
        ({"study": "other"}, "other MRs or texts"),
        ({"answers": [[0, "good-system", "missing", 9]]}, "damaged"),
        ({"answers": [[0, "good-system", "missing", 2]]}, "different answers from 'Ada'"),
    ],
)
def test_a_file_that_does_not_belong_is_refused(study, change, cause):
    rate(study, "Ada")
    stored = json.loads(next(study.folder.iterdir()).read_bytes())
    (study.folder / "zz.json").write_text(json.dumps(stored | change))
    with pytest.raises(InputError, match=cause):
        study.answers()


def test_the_form_is_blind_saves_each_click_and_resumes(study):
    def opened():
        (top, screen, _) = report.rating_form(study).children
        top.children[0].value = "Ada"
        top.children[1].click()
        return screen.children

    shown = "".join(str(getattr(part, "value", "")) for part in opened())
    assert "-system" not in shown
    assert "<b>x" not in shown
    assert "&lt;b&gt;x" in shown
    for saved, place in enumerate((2, 3, 5, 6), 1):
        opened()[place].value = 1
        assert len(study.answers()) == saved
    assert "Screen 2 of 6" in opened()[0].value
