from dataclasses import replace

import pytest

from mr2text.models.experiments import runs_of
from mr2text.slug2slug.averaging import averaged, averaged_apart
from mr2text.slug2slug.recipes import members_of
from reproduce import main, train_all

MR = "name[Umber], eatType[pub], food[Thai], area[riverside]"


@pytest.mark.parametrize("profile", ["compact", "paper"])
def test_the_table_of_runs_holds_the_members_and_no_recipe_twice(profile):
    for corpus, runs in runs_of(profile).items():
        assert members_of(profile, corpus).items() <= runs.items()
        assert len(set(runs.values())) == len(runs)


def test_reproduce_says_what_it_will_train_and_then_reuses_it(tmp_path, tiny_profile, capsys):
    recipe = tiny_profile["cnn"]
    table = {"sample": {"cnn": replace(recipe, schedule=replace(recipe.schedule, min_steps=5))}}
    train_all(table, tmp_path, "cpu", 1)
    assert "1 to train, 1 at a time: about" in capsys.readouterr().out
    (weights,) = tmp_path.glob("*.safetensors")
    written = weights.stat().st_mtime_ns
    train_all(table, tmp_path, "cpu", 1)
    assert "already in" in capsys.readouterr().out and weights.stat().st_mtime_ns == written


@pytest.mark.parametrize("option", [["--jobs", "0"], ["--profile", "huge"]])
def test_reproduce_refuses_bad_options(tmp_path, option, capsys):
    assert main([str(tmp_path), *option]) == 2
    assert option[1] in capsys.readouterr().err


def test_the_average_of_a_network_with_itself_is_that_network(shipped):
    twins = replace(shipped, members=dict.fromkeys("ab", shipped.members["lstm1"]))
    alone = shipped.only("lstm1").generate(MR, method="paper").candidates
    (together,) = averaged(twins, [MR], 10)
    assert [each.tokens for each in together] == [each.tokens for each in alone]
    assert averaged(shipped, [MR], 10)[0][0].probability != pytest.approx(alone[0].probability)


def test_averaging_apart_changes_nothing_for_twins_and_splices_different_members(shipped):
    twins = replace(shipped, members=dict.fromkeys("ab", shipped.members["lstm1"]))
    assert averaged_apart(twins, MR) == averaged(twins, [MR], 1)[0][0].tokens
    longer = MR + ", priceRange[high], customer rating[low], familyFriendly[no], near[Fig]"
    assert averaged_apart(shipped, longer) != averaged(shipped, [longer], 1)[0][0].tokens
