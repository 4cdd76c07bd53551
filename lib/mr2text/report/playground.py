"""The playground: compose an MR, and see every stage of its text."""

from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import HTML

from mr2text.data import MR, InputError, Slot
from mr2text.data.errors import unknown
from mr2text.data.notation import MRLike
from mr2text.models.slug2slug import Model
from mr2text.seams.candidates import Candidate, judged
from mr2text.seams.highlight import as_html
from mr2text.seams.method import Method
from mr2text.seams.result import Result
from mr2text.slug2slug.domain.schema import SlotType
from mr2text.slug2slug.inputs import member_input
from mr2text.slug2slug.reranker import alignment_score

_CANDIDATES = 5
_FAULTY = 3
_TOKENS_A_LINE = 22  # fits JupyterLab at 1,024 px with its file browser open
_BLUE = "rgba(0,114,178,{:.1f})"
_TABLE = (
    '<table style="display:inline-table;vertical-align:top;margin:0 1em 0.5em 0;'
    'border-collapse:collapse;font-size:12px;line-height:1.2;white-space:nowrap">{}</table>'
)
# A grid's column may be narrower than its content, which a widget's box may not.
_VIEW = (
    '<div style="display:grid;grid-template-columns:minmax(0,1fr);gap:0.6em;'
    'overflow-wrap:anywhere">{}</div>'
)
_PART = '<div class="mathjax_ignore" style="overflow-x:auto;line-height:1.5">{}</div>'
_LIST = 'style="margin:0.3em 0;padding-left:1.8em"'
_NAMELESS = (
    "<p><b>The field {} is empty</b>, so the text has nothing to call its subject. "
    "Type any name there, and press Enter.</p>"
)


def stages(model: Model, mr: MRLike, method: str | Method = "paper") -> HTML:
    """An MR's text with its alignment, the texts that it beat, and the writer's attention."""
    if not isinstance(method, Method):
        if method not in (methods := model.methods()):
            raise unknown("method", method, methods)
        method = methods[method]
    result = model.generate(mr, method=method)
    ranked = _distinct(result.candidates)[:_CANDIDATES]
    parts = [result._repr_html_(), f"<b>Why it won.</b> {as_html(_why(result))}"]
    parts += [f"<b>The best candidates</b><ol {_LIST}>{_items(ranked)}</ol>"]
    parts += [_faulty(method, result.mr, ranked)]
    best = result.candidates[0]
    if (network := model.networks.get(best.member)) and not best.plain:
        source = member_input(model.domain, result.mr, network).source
        weights = network.attention_map(source, best.tokens).T.tolist()
        parts += [f"<b>Attention of {best.member}</b>", _attention(weights, source, best.tokens)]
    return HTML(_VIEW.format("".join(map(_PART.format, parts))))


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
    beaten = "No other text is likelier." if likeliest is best else rival
    return f"It has the highest score: {_score(best)}. {beaten}"


def _faulty(method: Method, mr: MR, shown: Sequence[Candidate]) -> str:
    """The texts that lost for a fault. The faithful method's result keeps none of them."""
    part = method.narrow(mr)
    # That method's first round is sifted already; its second has the same pool, whole.
    proposals = (each for propose in method.rounds[:2] for each in next(iter(propose([part]))))
    likeliest_first = sorted(proposals, key=lambda each: -(each.probability or 0))
    pool = _distinct(judged(method.judge, part, likeliest_first))
    if not pool:
        return ""
    faulty = [each for each in pool if not each.verdict.ok]
    texts = {each.text for each in shown}
    others = [each for each in faulty if each.text not in texts][:_FAULTY]
    count = f"<b>Texts with a fault:</b> {len(faulty)} of the {len(pool)} in the pool."
    return f"{count} Among those that lost:<ul {_LIST}>{_items(others)}</ul>" if others else count


def _distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    first: dict[str, Candidate] = {}
    for each in candidates:
        first.setdefault(each.text, each)
    return list(first.values())


def _field(slot: SlotType, value: str) -> Any:
    looks = {"value": value, "description": slot.name, "style": {"description_width": "9em"}}
    looks["layout"] = {"width": "280px"}  # two to a line, in a narrow notebook
    if slot.copied or slot.open:
        return widgets.Text(continuous_update=False, **looks)
    return widgets.Dropdown(options=list(dict.fromkeys(["", *slot.values, value])), **looks)


def _items(candidates: Sequence[Candidate]) -> str:
    rows = []
    for each in candidates:
        faults = [each.alignment.verdict] if each.alignment.errors else []
        notes = filter(None, [each.member, _score(each)])
        rows.append(
            f'<li style="margin-bottom:0.4em">{as_html(each.text)}<br>'
            f"<small>{as_html(' · '.join(notes))} "
            f"<b>{as_html('; '.join([*faults, *each.objections]))}</b></small></li>"
        )
    return "".join(rows)


def _score(candidate: Candidate) -> str:
    if candidate.probability is None:
        return f"score {candidate.score:.3f}"
    probability, s_align = candidate.probability, alignment_score(candidate.alignment)
    return f"probability {probability:.3f} × s_align {s_align:.2f} = {probability * s_align:.3f}"


def _attention(weights: list[list[float]], source: Sequence[str], target: Sequence[str]) -> str:
    """The map, broken into lines as the text would be."""
    lines = [slice(at, at + _TOKENS_A_LINE) for at in range(0, len(target), _TOKENS_A_LINE)]
    return "".join(_map([row[line] for row in weights], source, target[line]) for line in lines)


def _map(weights: list[list[float]], source: Sequence[str], target: Sequence[str]) -> str:
    def cell(style: str, text: str = "") -> str:
        return f'<td style="padding:0 1px;{style}">{as_html(text)}</td>'

    rows = [
        [cell("text-align:right", item), *(cell(f"background:{_BLUE.format(w)}") for w in row)]
        for item, row in zip(source, weights, strict=True)
    ]
    rows.append([cell(""), *(cell("writing-mode:vertical-rl;text-align:left", t) for t in target)])
    return _TABLE.format("".join(f'<tr style="background:none">{"".join(r)}</tr>' for r in rows))
