"""`make slides`: each week's deck in docs/slides as one HTML file, which needs no network.

A deck holds no measured figure. It names tables, cells and figures of `results/`, in the notation
that docs/development.md describes.
"""

import argparse
import csv
import json
import re
import tomllib
from base64 import b64encode
from html import escape
from pathlib import Path

import mistune  # comes with nbconvert
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Outline
from matplotlib.textpath import TextPath

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
KEYS = "→, space or a click: on · ←: back · N: notes · F: full screen · I: index"
_CAPTIONS = tomllib.loads((HERE / "captions.toml").read_text("utf-8"))
_MARKDOWN = mistune.create_markdown(escape=True, plugins=["table", "mark"])
_SPECIAL = re.compile(
    r"(?P<code>```.*?```|`[^`]*`|\\\$)|\{\{(?P<asked>[^{}]*)\}\}"
    r"|\$\$(?P<shown>[^$]+)\$\$|\$(?P<inline>[^$\n]+)\$|\{\{|\}\}|\$",
    re.DOTALL,
)
_SET_ASIDE = re.compile("<p>\ue000(\\d+)\ue001</p>|\ue000(\\d+)\ue001")
_PEN = {Outline.MOVETO: "M", Outline.LINETO: "L", Outline.CURVE3: "Q", Outline.CURVE4: "C"}
_EM = 200  # units of a formula's outline, enough that whole numbers will do


class DeckError(ValueError):
    """A fault in a deck's source."""


class Table:
    """`table6` is results/tables/table6.csv, and `compact/sizes` is results/compact/sizes.json."""

    def __init__(self, results: Path, name: str) -> None:
        path = results / (f"{name}.json" if "/" in name else f"tables/{name}.csv")
        if not path.is_file():
            raise DeckError(f"there is no {path}")
        content = path.read_text("utf-8")
        self.rows: list[dict[str, object]]
        if "/" in name:
            self.rows = json.loads(content)["rows"]
        else:  # an apostrophe stops a spreadsheet from running a cell such as "+ aligner"
            rows = csv.DictReader(content.splitlines())
            self.rows = [{key: cell.removeprefix("'") for key, cell in r.items()} for r in rows]

    def row(self, name: str) -> dict[str, object]:
        """A row is named by its first cells, as in `compact / cnn`."""
        labels = name.split(" / ") if name else []
        starts = [[str(cell) for cell in row.values()][: len(labels)] for row in self.rows]
        if starts.count(labels) != 1:
            known = "; ".join(dict.fromkeys(" / ".join(start) for start in starts))
            raise DeckError(f"{starts.count(labels)} rows are called '{name}'; there are: {known}")
        return self.rows[starts.index(labels)]

    def cell(self, row: str, column: str) -> str:
        if column not in self.rows[0]:
            raise DeckError(f"no column is called '{column}'; there are: {'; '.join(self.rows[0])}")
        value = self.row(row)[column]
        if isinstance(value, int | float):
            return f"{value:,}" if isinstance(value, int) else f"{value:.4g}"
        return re.sub(r"(?<!\w)-(?=\d)", "−", str(value))

    def share(self, row: str, part: str, whole: str) -> str:
        above, below = (float(self.cell(row, each).replace(",", "")) for each in (part, whole))
        return f"{above / below:.0%}"

    def html(self, rows: str, columns: str) -> str:
        every = {(first := str(next(iter(row.values())))): first for row in self.rows}
        down, across = every if rows == "*" else _labelled(rows), _labelled(columns)
        lines = [["", *across.values()]]
        lines += [[label, *(self.cell(row, c) for c in across)] for row, label in down.items()]
        head, *body = ("".join(f"<td>{escape(cell)}</td>" for cell in line) for line in lines)
        return f'<table class="measured"><thead><tr>{head}<tbody><tr>{"<tr>".join(body)}</table>'


def _labelled(names: str) -> dict[str, str]:
    """`a; b => c` shows a under its own name, and b as c."""
    pairs = (each.partition("=>") for each in names.split(";"))
    return {name.strip(): (label or name).strip() for name, _, label in pairs}


def figure(results: Path, name: str) -> str:
    path = results / "figures" / f"{name}.png"
    if not path.is_file():
        raise DeckError(f"there is no {path}")
    if name not in _CAPTIONS:
        raise DeckError(f"captions.toml has no [{name}]")
    source = f"data:image/png;base64,{b64encode(path.read_bytes()).decode()}"
    return f'<figure><img alt="{escape(_CAPTIONS[name]["alt"])}" src="{source}"></figure>'


def measured(results: Path, asked: str) -> str:
    first, *rest = (" ".join(part.split()) for part in asked.split("|"))
    kind, _, name = first.partition(" ")
    match kind, rest:
        case "figure", []:
            return figure(results, name)
        case "table", [rows, columns]:
            return Table(results, name).html(rows, columns)
        case "cell", [row, column]:
            return escape(Table(results, name).cell(row, column))
        case "share", [row, part, whole]:
            return Table(results, name).share(row, part, whole)
    raise DeckError(
        "expected figure NAME, table NAME | ROWS | COLUMNS, cell NAME | ROW | COLUMN, "
        "or share NAME | ROW | COLUMN | COLUMN"
    )


def formula(tex: str) -> str:
    """Outlines, so that it looks the same on a machine with no font for mathematics."""
    tex = " ".join(tex.split())
    with rc_context({"text.parse_math": True}):  # the figures' style turns it off
        drawn = TextPath((0, 0), f"${tex}$", size=_EM, prop=FontProperties(math_fontfamily="stix"))
    strokes, xs, ys = [], [0.0], [0.0]
    for points, code in drawn.iter_segments(simplify=False):
        if code in _PEN:
            strokes.append(_PEN[code] + " ".join(f"{each:.0f}" for each in points))
            xs.extend(points[::2])
            ys.extend(points[1::2])
    left, low, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    style = f"height:{height / _EM:.2f}em;vertical-align:{low / _EM:.2f}em"
    return (
        f'<svg role="img" aria-label="{escape(tex)}" style="{style}" '
        f'viewBox="{left:.0f} {-max(ys):.0f} {width:.0f} {height:.0f}">'
        f'<path transform="scale(1 -1)" d="{"".join(strokes)}"/></svg>'
    )


def html_of(text: str, results: Path) -> str:
    """Markdown, with its formulas and measurements, which are set aside while the rest is read."""
    aside: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        try:
            if found["asked"] is not None:
                aside.append(measured(results, found["asked"]))
            elif found["shown"]:
                aside.append(f'<p class="formula">{formula(found["shown"])}</p>')
            elif found["inline"]:
                aside.append(formula(found["inline"]))
            else:
                raise DeckError("it has no partner")
        except ValueError as error:
            raise DeckError(f"{found[0]}: {error}") from None
        return f"\ue000{len(aside) - 1}\ue001"

    page = str(_MARKDOWN(_SPECIAL.sub(set_aside, text)))
    return _SET_ASIDE.sub(lambda found: aside[int(found[1] or found[2])], page)


def slide_of(source: str, results: Path) -> str:
    rest, _, notes = source.strip().partition("\nNotes:")
    rest, _, answer = rest.partition("\nAnswer:")
    heading, _, rest = rest.partition("\n")
    if not heading.startswith("# ") or not notes.strip():
        raise DeckError("a slide starts with '# ' and its title, and ends with 'Notes:'")
    columns = "".join(f"<div>{html_of(each, results)}</div>" for each in rest.split("\n+++\n"))
    shown = f'<div class="answer">{html_of(answer.strip(), results)}</div>' if answer else ""
    return (
        f'<section class="{"question" if answer else ""}">{html_of(heading, results)}'
        f'<div class="body">{columns}</div>{shown}'
        f"<aside>{html_of(notes.strip(), results)}</aside></section>\n"
    )


def title_of(path: Path) -> str:
    return path.read_text("utf-8").partition("\n")[0].removeprefix("# ")


def deck_of(path: Path, results: Path) -> str:
    slides = []
    for number, source in enumerate(path.read_text("utf-8").split("\n---\n"), 1):
        try:
            slides.append(slide_of(source, results))
        except DeckError as error:
            raise DeckError(f"{path}, slide {number}: {error}") from None
    script = (HERE / "slides.js").read_text("utf-8")
    body = f'<main data-keys="{KEYS}">\n{"".join(slides)}</main>\n<footer></footer>'
    return _page(title_of(path), "deck", f"{body}\n<script>\n{script}</script>")


def index_of(decks: list[Path]) -> str:
    links = (f'<p><a href="{path.stem}.html">{escape(title_of(path))}</a></p>' for path in decks)
    hint = f"<p><small>{KEYS}<br>For a PDF, print a deck from the browser.</small></p>"
    return _page(
        "mr2text: slides", "index", f"<h1>Data-to-text generation</h1>{''.join(links)}{hint}"
    )


def _page(title: str, kind: str, body: str) -> str:
    style = (HERE / "slides.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en-GB"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(title)}</title>\n<style>\n{style}</style>\n<body class="{kind}">\n{body}\n'
    )


def build(sources: Path, results: Path, folder: Path) -> None:
    """Writes nothing unless every deck is sound."""
    decks = sorted(sources.glob("*.md"))
    pages = {path.stem: deck_of(path, results) for path in decks} | {"index": index_of(decks)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in pages.items():
        (folder / f"{name}.html").write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        build(ROOT / "docs" / "slides", ROOT / "results", folder)
    except DeckError as error:
        parser.exit(2, f"{error}\n")
    print(f"open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
