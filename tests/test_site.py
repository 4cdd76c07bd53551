"""`make site`, on a project of a few pages. These tests need the site extra."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

pytest.importorskip("myst_nb", reason="needs the site extra: run `make site` once")
build = pytest.importorskip("sphinx.cmd.build")

pytestmark = pytest.mark.filterwarnings("ignore:.*myst_parser")
SETTINGS = Path(__file__).parents[1] / "tools" / "website"
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="


def built(root, link, figure):
    for folder in ("docs", "notebooks"):
        (root / folder).mkdir()
    (root / "README.md").write_text(f"# Home\n[more]({link})")
    (root / "docs" / "more.md").write_text("# More\n## Part\n[code](a.py)")
    (root / "docs" / "aside.md").write_text("# Aside\nOne beam, among other things.")
    (root / "docs" / "a.py").write_text("'<b>x</b> $a_b$'")
    shown = [v4.new_output("display_data", {"image/png": DOT})]
    cells = [
        v4.new_markdown_cell(
            "# Unlinked\n$x_1, \\dots$\n\nThe beams are searched: a beam, and a beam."
        ),
        v4.new_code_cell(f'save_figure(figure, results_dir, "{figure}")', outputs=shown),
    ]
    about = {"language_info": {"name": "python"}}
    nbformat.write(v4.new_notebook(cells=cells, metadata=about), root / "notebooks" / "99.ipynb")
    return build.main(["-qW", "-c", str(SETTINGS), str(root), str(root / "build")]) == 0


def test_the_site_finds_its_pages_and_needs_no_network(tmp_path):
    assert built(tmp_path, "docs/more.md#part", "trueskill")
    home, notebook, code = (
        (tmp_path / "build" / f"{name}.html").read_text("utf-8")
        for name in ("index", "notebooks/99", "docs/a")
    )
    assert 'href="docs/more.html#part"' in home
    assert 'href="notebooks/99.html"' in home
    assert "../_static/mathjax/tex-chtml.js" in notebook
    assert (tmp_path / "build" / "_static" / "mathjax" / "tex-chtml.js").is_file()
    assert 'alt="Two dot plots' in notebook
    assert "<figcaption>" in notebook
    assert "&lt;b&gt;x&lt;/b&gt; $a_b$" in code
    assert not re.search(r'<(script|link|img)[^>]*"(https?:)?//', home + notebook)


def test_a_broken_link_or_a_figure_without_a_caption_fails_it(tmp_path, capsys):
    assert not built(tmp_path, "docs/less.md", "novel")
    warnings = capsys.readouterr().err
    assert "docs/less" in warnings
    assert "captions.toml lacks [novel]" in warnings


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    assert built(root, "docs/more.md", "trueskill")
    return (root / "build").as_uri()


@pytest.mark.parametrize("query", ["beam", "the+Beams"])
def test_a_search_puts_first_the_page_that_uses_the_word_most(browser, site, query):
    page = browser.new_page()
    page.goto(f"{site}/search.html?q={query}")
    page.wait_for_selector("ul.search li:nth-child(2)")
    assert page.locator("ul.search a").all_inner_texts() == ["Unlinked", "Aside"]


def test_a_figure_enlarges_on_a_phone(browser, site):
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.goto(f"{site}/notebooks/99.html")
    page.tap("figure button")
    assert page.locator("dialog img").bounding_box()["width"] > 2 * 360
    assert page.get_attribute("dialog img", "alt").startswith("Two dot plots")
    page.tap("text=Close")
    assert page.is_hidden("dialog")
