"""All of §5's metrics for one system's outputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from mr2text.data import Item
from mr2text.data.files import fingerprint
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from . import meteor as java
from .metrics import Outputs, References, bleu, cider, nist, rouge_l
from .settings import Scored, signature
from .slot_errors import slot_error_rate
from .tokens import mteval_tokens, penn_tokens, repair_encoding

SCORER_SETTINGS = (
    "references grouped by MR; BLEU, NIST: 13a tokens, lower case; "
    "METEOR 1.5, ROUGE-L, CIDEr-D: Penn tokens, lower case; slot errors: mr2text's aligner"
)


@dataclass(frozen=True)
class Scores(Scored):
    """BLEU and the rates are fractions. METEOR is None without Java, the rate without a domain."""

    bleu: float
    nist: float
    meteor: float | None
    rouge_l: float
    cider: float
    slot_error_rate: float | None

    def to_json(self) -> dict[str, Any]:
        metrics = "bleu", "nist", "meteor", "rouge_l", "cider", "slot_error_rate"
        return {metric: getattr(self, metric) for metric in metrics}


def score_items(
    items: Sequence[Item],
    outputs: Sequence[str],
    domain: Domain | None,
    *,
    meteor: bool = True,
    cased: bool = False,
) -> Scores:
    """Score outputs that are in the order of `items`. `cased` is for BLEU and NIST."""
    references = [item.references for item in items]

    def tokenised(tokenise: Callable[[str], list[str]]) -> tuple[Outputs, References]:
        return list(map(tokenise, outputs)), [list(map(tokenise, group)) for group in references]

    mteval, penn = tokenised(partial(mteval_tokens, cased=cased)), tokenised(penn_tokens)
    rate = None
    if domain:
        pairs = zip(items, outputs, strict=True)
        rate = slot_error_rate(align_slots(domain, i.mr, _repaired(i, text)) for i, text in pairs)
    return Scores(
        bleu=bleu(*mteval),
        nist=nist(*mteval),
        meteor=java.meteor(outputs, references) if meteor and java.meteor_is_available() else None,
        rouge_l=rouge_l(*penn),
        cider=cider(*penn),
        slot_error_rate=rate,
        settings=signature(
            references,
            case="mixed(bleu,nist)" if cased else "lc",
            tok="13a(bleu,nist),ptb(meteor,rouge_l,cider)",
            smooth="exp",
            domain=fingerprint(domain.source)[:8] if domain else "none",
        ),
    )


def _repaired(item: Item, text: str) -> str:
    """The official scorer reads "Ł" as a garbled "£". An MR that has one means it."""
    return repair_encoding(text) if repair_encoding(str(item.mr)) == str(item.mr) else text
