"""The shipped TV and Laptop models, on synthetic MRs of every act."""

import re

import pytest

import mr2text

# A name's slots, a slot with a scale, two of its values, and a yes/no slot.
WORDS = {
    "tv": ("hdmiport=1;ecorating=a+", "screensizerange", "small", "large", "hasusbport"),
    "laptop": (
        "memory=8 gb;warranty=2 year",
        "driverange",
        "small",
        "large",
        "isforbusinesscomputing",
    ),
}
ACTS = [
    "inform(name=Lumo X;{facts};{flag}=false)",
    "recommend(name=Lumo X;{facts})",
    "inform_only_match(name=Lumo X;{scale}={low};{flag}=true)",
    "inform_count(count=12;{scale}={high};pricerange=dontcare)",
    "inform_no_match({scale}={low};{flag}=false)",
    "inform_no_info(price=none)",
    "?confirm({scale}={high};{flag}=true)",
    "?compare(name=Lumo X;{scale}={low};name=Vela Y;{scale}={high})",
    "inform_all({flag}=true)",
    "?select({scale}={low};{scale}={high})",
    "suggest({scale}={low};{scale}={high})",
    "?request({scale})",
    "?reqmore()",
    "goodbye()",
]


@pytest.fixture(scope="module", params=WORDS)
def model(request):
    return mr2text.load(request.param)


@pytest.fixture(scope="module")
def mrs(model):
    words = dict(zip(["facts", "scale", "low", "high", "flag"], WORDS[model.corpus], strict=True))
    return [model.check(act.format(**words)) for act in ACTS]


@pytest.mark.parametrize("method", ["faithful", "paper"])
def test_every_act_gets_ordinary_english(model, mrs, method):
    assert {mr.act for mr in mrs} == set(model.domain.acts)
    for result in model.generate_all(mrs, method=method):
        assert result.text[0].isupper() and result.text[-1] in ".?", result.text
        assert not re.search(r"slot_|<unk>| -s| [.,?]|1 HDMI ports", result.text)


def test_faithful_texts_are_right_and_own_up_to_the_domain_file(model, mrs):
    results = list(model.generate_all(mrs))
    for result in results:
        assert (result.errors, result.objections) == (0, []), result.text
        assert all(name in result.text for name in result.mr.values("name"))
        if model.domain.acts[result.mr.act].rare:
            assert result.to_json()["from_domain_file"]
    assert not results[0].from_domain_file
    assert [model.generate(mr).text for mr in mrs[:3]] == [each.text for each in results[:3]]
