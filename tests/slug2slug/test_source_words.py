from dataclasses import replace

from mr2text.models.experiments import trained_model
from mr2text.slug2slug.delex.source_words import END_OF_MR, as_words


def test_a_slot_is_its_name_and_then_its_words():
    source = ["inform()", "slot_vow_cuisine_food", "priceRange=less than £20", "family="]
    assert as_words(source) == (
        *("inform()", "food", "slot_vow_cuisine_food", "priceRange", "less", "than", "£20"),
        *("family", END_OF_MR),
    )


def test_a_member_that_reads_words_is_given_words(tiny_profile, tmp_path):
    recipe = replace(tiny_profile["lstm"], words=True)
    recipe = replace(recipe, schedule=replace(recipe.schedule, min_steps=400))
    model = trained_model({"lstm": recipe}, tmp_path, "cpu", corpus="sample")
    assert "area=riverside" not in model.networks["lstm"].source
    for area in ("riverside", "city centre"):
        result = model.generate({"name": "Umber", "eatType": "pub", "area": area}, method="paper")
        assert {span.value for span in result.spans} >= {"Umber", "pub", area}
