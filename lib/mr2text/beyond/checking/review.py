"""The page of `check --out review.html`: one offline file, with the worst texts first.

All that it says is written here, as HTML. `review.js` only selects, and unfolds long records.
"""

import re
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import Any, NamedTuple

# From worst to best: each kind's label, and what it means.
_KINDS = {
    "error": ("Not judged", "the row could not be checked"),
    "contradicted": ("Contradicted", "the record says otherwise"),
    "unverifiable": ("Unverifiable", "the record does not say"),
    "opinion": ("Opinion", "a judgement, which no record can settle"),
    "missing": ("Missing", "the text leaves out a field"),
    "fine": ("Fine", "nothing was found"),
}
_OUTCOMES = {"fails": "Failed", "passes": "Passed", "unjudged": "Not judged"}
_SHORT_RECORD = 30  # fields
_MISSING_LISTED = 5  # by name, under a text; the record marks them all
_COMMONEST = 3
# Controls but for tabs and line ends, what overrides the direction of writing, and half characters.
_UNSEEN = re.compile("[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NEXT_KEY = re.compile(r"[.\[]")

_Span = Mapping[str, Any]
_Lines = Mapping[str, Sequence[int]]  # for a field's name, the lines of the record that it means


class Reviewed(NamedTuple):
    place: str  # such as "row 7"
    verdict: Mapping[str, Any]  # a line of `check --json`
    fields: Sequence[tuple[str, str]]  # the record's names and values; a name may repeat


def review_page(rows: Sequence[Reviewed], title: str) -> str:
    """A whole HTML document, to be saved as UTF-8."""
    page, style, script = (
        files(__package__).joinpath(f"review.{ending}").read_text("utf-8")
        for ending in ("html", "css", "js")
    )
    verdicts = [row.verdict for row in rows]
    return Template(page).substitute(
        title=_shown(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        summary=_summary(verdicts),
        filters=_filters(verdicts),
        legend="".join(f"<dt>{_tag(kind)}<dd>{means}" for kind, (_, means) in _KINDS.items()),
        rows="\n".join(map(_article, sorted(rows, key=_worst_first))),
    )


def _found(verdict: Mapping[str, Any]) -> Counter[str]:
    kinds = [span["kind"] for span in verdict["unsupported"]]
    kinds += ["missing"] * len(verdict["missing"]) + ["error"] * ("error" in verdict)
    return Counter(kinds or ["fine"] * verdict["ok"])


def _worst_first(row: Reviewed) -> tuple[int, ...]:
    found = _found(row.verdict)
    return row.verdict["ok"], *(-found[kind] for kind in _KINDS)


def _outcome(verdict: Mapping[str, Any]) -> str:
    return "unjudged" if "error" in verdict else "passes" if verdict["ok"] else "fails"


def _summary(verdicts: Sequence[Mapping[str, Any]]) -> str:
    outcomes = Counter(map(_outcome, verdicts))
    totals = "".join(
        f'<li class="{outcome}"><b>{outcomes[outcome]:,}</b> {label.lower()}'
        for outcome, label in _OUTCOMES.items()
        if outcomes[outcome] or outcome != "unjudged"
    )
    contradicted = (
        [each["field"] for each in verdict["unsupported"] if each["kind"] == "contradicted"]
        for verdict in verdicts
    )
    return (
        f'<ul class="totals">{totals}</ul>'
        + _commonest("contradicted", contradicted)
        + _commonest("missing", (verdict["missing"] for verdict in verdicts))
    )


def _commonest(kind: str, names_by_text: Iterable[Iterable[str | None]]) -> str:
    texts = Counter(name for names in names_by_text for name in dict.fromkeys(names) if name)
    listed = ", ".join(
        f"<code>{_shown(name)}</code> ({count:,} texts)"
        for name, count in texts.most_common(_COMMONEST)
        if count > 1
    )
    return listed and f"<p>Most often {kind}: {listed}</p>"


def _filters(verdicts: Sequence[Mapping[str, Any]]) -> str:
    texts = Counter(kind for verdict in verdicts for kind in _found(verdict))
    choices = [("all", "All", len(verdicts), "checked")]
    choices += [
        (kind, _tag(kind), texts[kind], "" if texts[kind] else "disabled") for kind in _KINDS
    ]
    return "".join(
        f'<label><input type="radio" name="kind" value="{kind}" {state}>{label} '
        f"<b>{count:,}</b></label>"
        for kind, label, count, state in choices
    )


def _article(row: Reviewed) -> str:
    verdict, found = row.verdict, _found(row.verdict)
    spans = sorted(verdict["unsupported"], key=lambda span: (span["start"], -span["end"]))
    lines = _lines_by_name(row.fields, {*verdict["missing"], *(span["field"] for span in spans)})
    findings = [_finding(number, span, lines) for number, span in enumerate(spans, 1)]
    if "error" in verdict:
        findings.insert(0, f'<li class="error">{_tag("error")} {_shown(verdict["error"])}')
    if verdict["missing"]:
        findings.append(_missing(verdict["missing"], lines))
    return (
        f'<article class="{_outcome(verdict)}" data-kinds="{" ".join(found)}">'
        f'{_heading(row)}<div class="said">'
        f'<p class="text" dir="auto">{_marked(verdict["text"] or "", spans)}</p>'
        f'<ul class="findings">{"".join(findings)}</ul></div>'
        f"{_record(row.fields, verdict['missing'], lines)}</article>"
    )


def _heading(row: Reviewed) -> str:
    verdict = row.verdict
    outcome = _OUTCOMES[_outcome(verdict)]
    notes = [] if verdict.get("id") is None else [f"id <bdi>{_shown(str(verdict['id']))}</bdi>"]
    if "error" not in verdict:
        notes += [f"{share} {verdict[share]:.0%}" for share in ("coverage", "support")]
    if verdict["ok"] and "fine" not in _found(verdict):
        notes.append("what is listed was allowed")
    return (
        f'<header><h2>{_shown(row.place)}</h2> <b class="outcome">{outcome}</b> '
        f"<small>{' · '.join(notes)}</small></header>"
    )


def _marked(text: str, spans: Sequence[_Span]) -> str:
    """The text, cut wherever a span starts or ends, since spans may overlap and elements not."""
    cuts = {0, len(text), *(span[side] for span in spans for side in ("start", "end"))}
    narrowest_first = sorted(enumerate(spans, 1), key=lambda it: it[1]["end"] - it[1]["start"])
    pieces = []
    for start, end in pairwise(sorted(cuts)):
        piece = _shown(text[start:end])
        if over := {n: span for n, span in narrowest_first if span["start"] <= start < span["end"]}:
            ending = ",".join(str(n) for n in sorted(over) if over[n]["end"] == end)
            piece = (
                f'<mark class="{next(iter(over.values()))["kind"]}" role="button" tabindex="0" '
                f'data-spans="{" ".join(map(str, over))}" data-ending="{ending}">{piece}</mark>'
            )
        pieces.append(piece)
    return "".join(pieces)


def _finding(number: int, span: _Span, lines: _Lines) -> str:
    field = f" <code>{_shown(span['field'])}</code>" if span["field"] else ""
    return (
        f'<li class="{span["kind"]}"><button data-span="{number}" {_pointer(span["field"], lines)}>'
        f"<sup>{number}</sup> {_tag(span['kind'])} <q><bdi>{_shown(span['text'])}</bdi></q>"
        f'{field} <span class="reason">{_shown(span["reason"])}</span></button>'
    )


def _missing(missing: Sequence[str], lines: _Lines) -> str:
    names = list(dict.fromkeys(missing))
    buttons = " ".join(
        f"<button {_pointer(name, lines)}><code>{_shown(name)}</code></button>"
        for name in names[:_MISSING_LISTED]
    )
    more = f" and {len(names) - _MISSING_LISTED:,} more" if len(names) > _MISSING_LISTED else ""
    return f'<li class="missing">{_tag("missing")} {buttons}{more}'


def _record(fields: Sequence[tuple[str, str]], missing: Sequence[str], lines: _Lines) -> str:
    if not fields:
        return ""
    # Where a name stands for several values, a verdict does not say which of them is missing.
    marks = {
        line: " class=missing" if len(lines[name]) <= count else ' class="missing some"'
        for name, count in Counter(missing).items()
        for line in lines[name]
    }
    body = "".join(
        f"<tr{marks.get(line, '')}><th>{_shown(name)}<td>{_shown(value)}"
        for line, (name, value) in enumerate(fields)
    )
    table = f"<table>{body}</table>"
    if len(fields) <= _SHORT_RECORD:
        return f'<div class="record">{table}</div>'
    # A browser that runs scripts reads past this as mere text. One that does not shows the table.
    return (
        f'<div class="record long" tabindex="0" role="group" '
        f'aria-label="Record of {len(fields):,} values"><noscript>{table}</noscript></div>'
    )


def _lines_by_name(fields: Sequence[tuple[str, str]], wanted: set[str | None]) -> _Lines:
    """A name means the fields that have it or else, as `events[3]` does, those beneath it."""
    lines = defaultdict(list)
    for line, (name, _) in enumerate(fields):
        lines[name].append(line)
    if parents := {name for name in wanted if name and name not in lines}:
        for line, (name, _) in enumerate(fields):
            for parent in parents & {name[: key.start()] for key in _NEXT_KEY.finditer(name)}:
                lines[parent].append(line)
    return lines


def _pointer(name: str | None, lines: _Lines) -> str:
    return f'data-lines="{" ".join(map(str, lines[name])) if name else ""}"'


def _tag(kind: str) -> str:
    return f'<span class="tag {kind}">{_KINDS[kind][0]}</span>'


def _shown(text: str) -> str:
    """A user's text as HTML. A character that would hide, or reorder others, shows its number."""
    return _UNSEEN.sub(lambda unseen: f"⟨U+{ord(unseen[0]):04X}⟩", escape(text, quote=False))


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
