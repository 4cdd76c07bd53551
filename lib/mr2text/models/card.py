"""The model card: what a model was trained on, how well it does, and what went wrong."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from mr2text.data import Example, Slot
from mr2text.data.characters import printable
from mr2text.data.files import write_atomically
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.generator import Generator

from .kinds import parts_for
from .slug2slug import Model
from .trial import Trial

CARD_FILE, UNALIGNED_FILE = "card.md", "unaligned.txt"

_MOST_CHECKED = 50_000  # rows; beyond that, more of the same
_SHOWN = 3
_UNRELIABLE = 0.1  # of the slots: with an error, or in a plain sentence
FEW_ROWS = 300


def write_card(
    folder: Path,
    model: Generator,
    examples: Sequence[Example],
    tried: Trial | None,
    notes: list[str],
) -> None:
    """`examples` are the training rows to check. Users' text goes into code blocks only."""
    lines = ["# Model card", "", *(f"- {note}" for note in (*notes, *_settings(model)))]
    lines += _development(model, tried, len(examples)) + _doubts(model.domain)
    unaligned = _unaligned(model.domain, examples[:_MOST_CHECKED])
    if examples:
        checked = min(len(examples), _MOST_CHECKED)
        lines += ["", "## Rows that could not be aligned", ""]
        lines += [f"In {len(unaligned)} of {checked} rows checked, the aligner misses a value."]
    if unaligned:
        slots = Counter(name for _, names in unaligned for name in names).most_common(8)
        lines[-1] += f" `{UNALIGNED_FILE}` lists them."
        lines += ["Correct the rows, or add their wording to a copy of `domain.toml`.", ""]
        lines += [f"    by slot: {', '.join(f'{name} {count}' for name, count in slots)}"]
        lines += [f"    {faulted_row(*each)}" for each in unaligned[:_SHOWN]]
    write_lines(folder / UNALIGNED_FILE, (faulted_row(*each) for each in unaligned))
    write_lines(folder / CARD_FILE, lines)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Control characters are spelt out: a terminal obeys them, and a line's end ends a block."""
    write_atomically(path, "".join(f"{printable(line, keep='')}\n" for line in lines).encode())


def _settings(model: Generator) -> list[str]:
    records = [member.record for member in model.members.values()]
    seconds = " and ".join(f"{record['seconds']:.0f} s" for record in records)
    decoding = ", ".join(f"{key} {value}" for key, value in model.decoding.record().items())
    networks = f"Networks: {' and '.join(model.members)}; {seconds} on {records[0]['hardware']}."
    return [networks, f"Decoding: {decoding}."] if isinstance(model, Model) else [networks]


def _development(model: Generator, tried: Trial | None, rows: int) -> list[str]:
    lines = ["", "## On the development set", ""]
    if not tried:
        return [*lines, "There were too few MRs to hold any out, so this model is untested."]
    results, scores = tried
    errors, plain = scores.slot_error_rate or 0, tried.plain_share
    lines += [
        f"{len(results)} MRs: BLEU {scores.bleu:.3f}, ROUGE-L {scores.rouge_l:.3f}, "
        f"slot errors {errors:.1%}, slots in plain sentences {plain:.1%}.",
        "The errors are by the aligner that chose the texts, so read some.",
    ]
    if errors + plain * parts_for(model.domain).reports_plain > _UNRELIABLE:
        cause = (
            "more rows, or --system pretrained"
            if rows < FEW_ROWS
            else "texts that state their MRs, or more phrases"
        )
        lines += ["", f"**This model is not reliable.** It needs {cause}."]
    for result in results[:: max(1, len(results) // _SHOWN)][:_SHOWN]:
        lines += ["", f"    {result.mr}", f"    {result.text}"]
    return lines


def _doubts(domain: Domain) -> list[str]:
    slots = domain.slots.items()
    doubts = [f"    never said: {name}" for name, slot in slots if slot.silent]
    doubts += [f"    not checked: {Slot(name, v)}" for name, slot in slots for v in slot.unchecked]
    return ["", "## Values with no usual wording", "", *doubts] if doubts else []


def _unaligned(domain: Domain, examples: Sequence[Example]) -> list[tuple[Example, list[str]]]:
    alignments = ((each, align_slots(domain, each.mr, each.text)) for each in examples)
    return [(each, a.missing + a.wrong) for each, a in alignments if a.missing or a.wrong]


def faulted_row(example: Example, slots: list[str]) -> str:
    return f"{example.place.rpartition(', ')[2]}: no {', '.join(slots)} in {example.text!r}"
