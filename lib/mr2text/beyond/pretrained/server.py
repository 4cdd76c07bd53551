"""A model behind any OpenAI-compatible server, as a source of drafts."""

import math
from collections.abc import Iterable, Iterator, Sequence

from mr2text.beyond.checking.chat import CUT, RETRIES, Chat, ServerError
from mr2text.data import MR, Slot
from mr2text.data.errors import note
from mr2text.seams.candidates import Proposal

from .prompts import conversation, for_chat
from .spelling import as_typed
from .tidying import tidied

_TEMPERATURE = 0.7
_MOST_TOKENS = 2048  # some models think before they write


class ServerWriter:
    """It asks for drafts only as they are read. An MR that the model declines gets none."""

    at_once, most_facts = 1, math.inf

    def __init__(self, model: str, instruction: str = "") -> None:
        self._instruction = instruction
        self._chat = Chat(model, _TEMPERATURE, _MOST_TOKENS)
        self._declined: set[Slot] = set()  # so that the same MR is not then asked for in pieces

    def check(self, mr: MR) -> None:
        """Only the server knows its limit. A new run may ask again for what was declined."""
        self._declined = set()

    def __call__(
        self, mrs: Sequence[MR], count: int, opening: bool = True
    ) -> Sequence[Iterable[Proposal]]:
        return [self._drafts(mr, count) for mr in mrs]

    def _drafts(self, mr: MR, count: int) -> Iterator[Proposal]:
        if self._declined and self._declined.issuperset(mr.slots):
            return
        self._declined, failures = set(), 0
        while count > 0:
            replies = self._chat.replies(conversation(for_chat(mr, True, self._instruction)), count)
            texts = [tidied(each.text) for each in replies if each.text and not each.fault]
            failures = 0 if texts else failures + 1
            # A model that had begun to write may well finish the next time.
            final = [each.fault for each in replies if each.fault and not each.text]
            if not texts and (final or (failures > RETRIES and any(r.text for r in replies))):
                self._declined, cause = set(mr.slots), final[0] if final else CUT
                note(f"warning: plain sentences stand in for the model on {mr!s:.80}: {cause}")
                return
            if failures > RETRIES:
                raise ServerError(f"{self._chat.host} gave {failures} empty replies in a row")
            count -= len(texts)
            yield from (Proposal(as_typed(mr, text), self._chat.model) for text in texts if text)
