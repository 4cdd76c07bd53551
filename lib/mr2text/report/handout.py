"""The notebook that a study's raters get. It holds the texts, and not who wrote them."""

from pathlib import Path
from pprint import pformat

import nbformat

from mr2text.data.files import write_atomically
from mr2text.evaluation import Study

_INSTRUCTIONS = """# Rate these texts

Run the cell below, type your name and press Enter. Every click is saved, and the same name takes \
up where it stopped. When you have finished, hand in your file from the folder `ratings`."""

_FORM = """from mr2text.evaluation import Study
from mr2text.report import rating_form

mrs = {}
texts = {}
rating_form(Study(mrs, texts, "ratings"))"""


def hand_out(study: Study, path: str | Path) -> None:
    """Write the raters' notebook. The files that it saves can be put in `study.folder`."""
    # Each MR's texts go in alphabetical order. Repeating the last hides which were written twice.
    rows = [sorted(set(texts)) for texts in zip(*study.outputs.values(), strict=True)]
    columns = {
        str(n + 1): [row[min(n, len(row) - 1)] for row in rows] for n in range(len(study.outputs))
    }
    code = _FORM.format(pformat(list(map(str, study.mrs))), pformat(columns))
    cells = [
        nbformat.v4.new_markdown_cell(_INSTRUCTIONS, id="instructions"),
        nbformat.v4.new_code_cell(code, id="form", metadata={"jupyter": {"source_hidden": True}}),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
    write_atomically(Path(path), nbformat.writes(notebook).encode())
