import shutil
from dataclasses import replace

import pytest

import mr2text
from mr2text.beyond.faithful import forecast, forecasting
from mr2text.beyond.faithful.consensus import Consensus
from mr2text.beyond.faithful.forecast import Forecast
from mr2text.data import Example, InputError, load_split, parse_mr
from mr2text.models import kinds
from mr2text.models.folder import FORECAST_FILE, SHIPPED
from mr2text.models.slug2slug import with_forecast
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr

# People call a pub "a pub" and a restaurant "one restaurant", whatever else the MR holds.
OPENINGS = {"pub": "is a pub", "restaurant": "is one restaurant"}
AREAS = {"riverside": "by the river", "city centre": "in the city centre"}


def example(kind, area):
    mr = parse_mr(f"name[Umber], eatType[{kind}], area[{area}]")
    return Example(mr, f"Umber {OPENINGS[kind]} {AREAS[area]}.")


def words(text):
    return ("slot_name", *text.split())


@pytest.fixture
def crowd_for_a_pub(shipped, tmp_path, monkeypatch):
    monkeypatch.setattr(forecasting, "_EPOCHS", 200)
    seen = [("pub", "riverside"), ("restaurant", "riverside"), ("restaurant", "city centre")]
    model = with_forecast(shipped, [example(*each) for each in seen], tmp_path)
    return lambda area: model.forecast.consensus(
        delexicalise_mr(model.domain, example("pub", area).mr)
    )


def test_a_forecast_of_writers_who_agree_scores_as_their_own_crowd_does(crowd_for_a_pub):
    theirs = words("is a pub by the river .")
    for tokens in (theirs, words("is a pub ."), words("is a pub by the sea .")):
        expected = Consensus([theirs]).score(tokens)
        assert crowd_for_a_pub("riverside").score(tokens) == pytest.approx(expected, abs=0.05)


def test_shares_are_those_of_the_texts_that_hold_an_ngram(crowd_for_a_pub):
    assert Consensus([words("is a a pub"), words("is one pub")]).share(["a"]) == 0.5
    crowd = crowd_for_a_pub("riverside")
    assert crowd.share(["slot_name", "Is", "a"]) > 0.95 > 0.05 > crowd.share(["one", "restaurant"])


def test_a_forecast_puts_wordings_together_for_an_mr_that_it_has_not_seen(crowd_for_a_pub):
    crowd = crowd_for_a_pub("city centre")
    right = crowd.score(words("is a pub in the city centre ."))
    assert right > crowd.score(words("is one pub in the city centre ."))
    assert right == crowd.score(words("Is A Pub in the City centre ."))


def test_a_forecast_is_reused_until_the_references_change(shipped, tmp_path):
    one, other = [example("pub", "riverside")], [example("pub", "city centre")]
    hashes = [
        with_forecast(shipped, each, tmp_path).forecast.weights_hash for each in (one, one, other)
    ]
    assert hashes[0] == hashes[1] != hashes[2]
    assert len(list(tmp_path.iterdir())) == 2


def test_the_forecast_orders_the_faithful_methods_texts_and_not_the_papers(shipped):
    mrs = list(dict.fromkeys(each.mr for each in load_split("sample", "dev")))[:8]
    without = replace(shipped, forecast=None)
    for method, same in {"paper": True, "faithful": False}.items():
        one, other = (
            [r.text for r in m.generate_all(mrs, method=method)] for m in (shipped, without)
        )
        assert (one == other) == same


def test_training_stores_a_forecast_for_the_corpora_that_have_one(
    tiny_profile, model_folder, tmp_path, monkeypatch
):
    assert mr2text.load(model_folder).forecast is None
    parts = kinds.Parts(forecast_corpora=["sample"])
    monkeypatch.setattr(kinds, "Parts", lambda: parts)
    folder = shutil.copytree(model_folder, tmp_path / "model")
    model = mr2text.train("sample", folder, profile=tiny_profile, device="cpu")
    assert model.forecast.to_bytes() == (folder / FORECAST_FILE).read_bytes()
    assert not model.generate("name[Umber], eatType[pub]").errors
    (folder / FORECAST_FILE).write_bytes(b"")
    with pytest.raises(InputError, match=f"{FORECAST_FILE} is cut short"):
        mr2text.load(folder)


def test_a_forecast_of_a_later_format_is_refused(shipped, tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(forecast, "FORMAT_VERSION", 2)
        (tmp_path / "later").write_bytes(shipped.forecast.to_bytes())
    with pytest.raises(InputError, match="needs a newer mr2text"):
        Forecast.load(tmp_path / "later")
    assert Forecast.load(SHIPPED / "e2e" / FORECAST_FILE).ngrams == shipped.forecast.ngrams
