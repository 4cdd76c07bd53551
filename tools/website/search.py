"""Orders search results by how often a page uses the words, which Sphinx does not count."""

import json
from collections import Counter
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_scripts)
    app.connect("build-finished", _write_mentions)


def _add_scripts(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        for script in ("mentions.js", "ranking.js"):
            app.add_js_file(script, loading_method="defer")


def _write_mentions(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    english, mentions = SearchEnglish({}), {}
    for page in sorted(app.env.found_docs):
        paragraphs = app.env.get_doctree(page).findall(lambda node: node.tagname == "paragraph")
        prose = " ".join(each.astext() for each in paragraphs)
        stems = Counter(map(english.stem, english.split(prose)))
        mentions[page] = {stem: n for stem, n in stems.items() if n > 1}
    script = f"const MENTIONS = {json.dumps(mentions, separators=(',', ':'))};"
    Path(app.outdir, "_static", "mentions.js").write_text(script, encoding="utf-8")
