import pytest

from mr2text.data import InputError, group_by_mr, load_split


@pytest.mark.parametrize(
    ("split", "rows", "mrs"), [("train", 42061, 4862), ("dev", 4672, 547), ("test", 4693, 630)]
)
def test_e2e_has_its_published_size(e2e_corpus, split, rows, mrs):
    examples = load_split("e2e", split)
    assert (len(examples), len(group_by_mr(examples))) == (rows, mrs)


def test_a_folder_gives_each_split_by_its_name(tmp_path):
    for name in ("Train.csv", "validation.tsv"):
        (tmp_path / name).write_text(f"mr,ref\nname[a],{name}\n")
    assert load_split(tmp_path, "train")[0].text == "Train.csv"
    assert load_split(tmp_path, "dev")[0].text == "validation.tsv"
    with pytest.raises(InputError, match="starts with 'test'"):
        load_split(tmp_path, "test")
    (tmp_path / "train2.csv").touch()
    with pytest.raises(InputError, match="both"):
        load_split(tmp_path, "train")


def test_items_keep_the_order_of_first_appearance_and_every_reference(tmp_path):
    (path := tmp_path / "rows.csv").write_text("mr,ref\na[2],x\na[1],y\na[2],x\n")
    items = group_by_mr(load_split(path, "test"))
    assert [(str(mr), texts) for mr, texts in items] == [("a[2]", ("x", "x")), ("a[1]", ("y",))]


def test_the_order_of_slots_does_not_split_an_item(tmp_path):
    (path := tmp_path / "rows.tsv").write_text("mr\tref\nb[1], a[2]\tx\na[2], b[1]\ty\n")
    ((mr, references),) = group_by_mr(load_split(path, "test"))
    assert (str(mr), references) == ("b[1], a[2]", ("x", "y"))


def test_unknown_names_are_refused():
    with pytest.raises(InputError, match="not a named corpus"):
        load_split("e3e", "test")
    with pytest.raises(InputError, match="unknown split 'tset'; the nearest known: 'test'"):
        load_split("sample", "tset")
