"""The steps of assignment 3, with their marks."""

from typing import Any

from .comparing import Arguments, compared
from .drawing import Draw
from .marking import Step

_END = "</s>"
Tokens = tuple[str, ...]
Table = dict[Tokens, dict[str, float]]


def _probabilities(draw: Draw, tokens: list[str]) -> dict[str, float]:
    """They sum to one."""
    cuts = [0, *sorted(draw.shuffled(range(1, 100))[: len(tokens) - 1]), 100]
    return {token: (cuts[n + 1] - cuts[n]) / 100 for n, token in enumerate(tokens)}


def _beam(draw: Draw, texts: list[Tokens]) -> list[tuple[Tokens, float]]:
    scores = sorted((draw.decimal(-4, -0.1, 2) for _ in texts), reverse=True)
    return list(zip(texts, scores, strict=True))


def _extend(answer: Any, beam: Any, table: Table, width: int) -> Any:
    return answer(beam, lambda tokens: dict(table[tuple(tokens)]), width)


@compared("assignment3.extended", count=80, run=_extend, form="extended({}, {}.get, {})")
def _extended(draw: Draw) -> Arguments:
    choices = [[""], *[["a", "b", "c"]] * 4, ["a b", "b b"]]
    texts = [tuple(text.split()) for text in draw.some(draw.pick(choices))]
    table = {text: _probabilities(draw, draw.some(["a", "b", _END])) for text in texts}
    return _beam(draw, texts), table, draw.length()


def _search(answer: Any, table: Table, *settings: float) -> Any:
    return answer(lambda tokens: dict(table.get(tuple(tokens), {_END: 1.0})), *settings)


@compared(
    "assignment3.beam_search",
    run=_search,
    form="beam_search(lambda tokens: {}.get(tokens, {{END: 1.0}}), {}, {}, {})",
)
def _beam_search(draw: Draw) -> Arguments:
    table: Table = {}
    waiting: list[Tokens] = [()]
    while waiting and len(table) < 2 * draw.size - 1:
        text = waiting.pop(draw.whole(0, len(waiting) - 1))
        table[text] = _probabilities(draw, draw.some(["a", ".", _END], 2))
        waiting += [(*text, token) for token in table[text] if token != _END]
    return table, draw.whole(1, 4), draw.pick([1, 2, 3, 4, 9, 9]), draw.pick([0, 1, 2, 0.6])


def _rerank(answer: Any, beams: Any, slots: int, errors: dict[Tokens, tuple[int, int]]) -> Any:
    return answer(beams, slots, lambda tokens: errors[tuple(tokens)])


@compared("assignment3.reranked", count=80, run=_rerank, form="reranked({}, {}, {}.get)")
def _reranked(draw: Draw) -> Arguments:
    texts = draw.some([("a",), ("b",), ("a", "b"), ("b", "a")])
    beams = draw.many(lambda: _beam(draw, draw.some(texts)))[:3]
    return beams, draw.whole(3, 8), {text: (draw.whole(0, 3), draw.whole(0, 2)) for text in texts}


@compared("assignment3.by_consensus", count=160)
def _by_consensus(draw: Draw) -> Arguments:
    words = draw.some("abc", 2)
    texts = draw.many(lambda: tuple(draw.picks(words, 2)), 2)
    return draw.some(dict.fromkeys(texts))[:3], draw.picks(texts)


STEPS = [
    Step("extended", 3, _extended),
    Step("beam_search", 5, _beam_search),
    Step("reranked", 3, _reranked),
    Step("by_consensus", 4, _by_consensus),
]
