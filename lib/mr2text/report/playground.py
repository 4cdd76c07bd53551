"""The playground: compose an MR, and see every stage of its text."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import HTML

from mr2text.data import MR, InputError, Slot
from mr2text.data.notation import MRLike
from mr2text.models.slug2slug import Model
from mr2text.seams.highlight import as_html
from mr2text.seams.method import Method
from mr2text.seams.result import Result
from mr2text.slug2slug.domain.schema import SlotType
from mr2text.slug2slug.inputs import member_input
from mr2text.slug2slug.reranker import alignment_score

from .displays import candidate_table

_CANDIDATES = 5
_BLUE = "rgba(0,114,178,{:.1f})"
_TABLE = '<table class="mathjax_ignore" style="border-collapse:collapse;line-height:1.3">{}</table>'
_NAMELESS = (
    "<p><b>The field {} is empty</b>, so the text has nothing to call its subject. "
    "Type any name there, and press Enter.</p>"
)


def stages(model: Model, mr: MRLike, method: str | Method = "paper") -> HTML:
    """An MR's text with its alignment, the best candidates, and the writer's attention."""
    result = model.generate(mr, method=method)
    table = candidate_table(result.candidates[:_CANDIDATES]).reset_index()
    rows = [_row(table.columns, "th"), *(_row(row, "td") for row in table.to_numpy())]
    why = f'<span class="mathjax_ignore"><b>Why it won.</b> {as_html(_why(result))}</span>'
    parts = [result._repr_html_(), why, "<b>Candidates</b>", _TABLE.format("".join(rows))]
    best = result.candidates[0]
    if (network := model.networks.get(best.member)) and not best.plain:
        source = member_input(model.domain, result.mr, network).source
        weights = network.attention_map(source, best.tokens).T.tolist()
        parts += [f"<b>Attention of {best.member}</b>", _attention(weights, source, best.tokens)]
    return HTML("".join(f'<div style="margin:0.5em 0;overflow-x:auto">{p}</div>' for p in parts))


def playground(model: Model, mr: MRLike) -> Any:
    """A field for each slot, filled in from `mr`, above `stages` for what the fields hold."""
    first = model.check(mr)
    fields = {
        name: _field(slot, next(iter(first.values(name)), ""))
        for name, slot in model.domain.slots.items()
    }
    subjects = [name for name, _ in first.slots if model.domain.slots[name].subject]
    method = widgets.ToggleButtons(options=list(model.methods()), value="paper")
    view = widgets.HTML()

    def update(_: object = None) -> None:
        slots = (Slot(name, field.value.strip()) for name, field in fields.items())
        composed = MR(tuple(slot for slot in slots if slot.value), first.act)
        try:
            shown = stages(model, str(composed), method.value).data
        except InputError as error:
            shown = f"<b>{as_html(str(error))}</b>"
        emptied = [name for name in subjects if not composed.values(name)]
        view.value = "".join(_NAMELESS.format(as_html(name)) for name in emptied) + shown

    for control in (*fields.values(), method):
        control.observe(update, "value")
    update()
    controls = widgets.Box(list(fields.values()), layout={"flex_flow": "row wrap"})
    return widgets.VBox([controls, method, view])


def _why(result: Result) -> str:
    best = result.candidates[0]
    if result.from_domain_file or result.plain:
        return "The networks had no right text for the whole MR, so the domain file wrote for them."
    if best.probability is None and not best.verdict.ok:
        return "Every text that was proposed has a fault, and this one has the fewest."
    if best.probability is None:
        return (
            "The texts are tried in order of score, and those with wording that no other has go "
            "last. This is the first in which neither the aligner nor the guard finds a fault."
        )
    likeliest = max(result.candidates, key=lambda each: each.probability or 0)
    rival = (
        f"The likeliest text, at {likeliest.probability:.3f}, lost for its errors "
        f"({likeliest.alignment.verdict}): “{likeliest.text}”"
    )
    return (
        f"It has the highest score: probability {best.probability:.3f} × s_align "
        f"{alignment_score(best.alignment):.2f} = {best.score:.3f}. "
    ) + ("No other text is likelier." if likeliest is best else rival)


def _field(slot: SlotType, value: str) -> Any:
    looks = {"value": value, "description": slot.name, "style": {"description_width": "9em"}}
    if slot.copied or slot.open:
        return widgets.Text(continuous_update=False, **looks)
    return widgets.Dropdown(options=list(dict.fromkeys(["", *slot.values, value])), **looks)


def _row(cells: Sequence[object], tag: str) -> str:
    opening = f'<{tag} style="text-align:left;padding:2px 8px">'
    return f"<tr>{''.join(f'{opening}{as_html(str(cell))}</{tag}>' for cell in cells)}</tr>"


def _attention(weights: list[list[float]], source: Sequence[str], target: Sequence[str]) -> str:
    def cell(style: str, text: str = "") -> str:
        return f'<td style="padding:0 1px;{style}">{as_html(text)}</td>'

    rows = [
        [cell("text-align:right", item), *(cell(f"background:{_BLUE.format(w)}") for w in row)]
        for item, row in zip(source, weights, strict=True)
    ]
    rows.append([cell(""), *(cell("writing-mode:vertical-rl;text-align:left", t) for t in target)])
    return _TABLE.format("".join(f'<tr style="background:none">{"".join(r)}</tr>' for r in rows))
