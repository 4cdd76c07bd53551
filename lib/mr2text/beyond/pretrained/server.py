"""A model behind any OpenAI-compatible server, as a source of drafts."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from mr2text.data import MR, InputError
from mr2text.seams.candidates import Proposal

from .prompts import conversation, for_chat, tidied
from .spelling import as_typed

_SECONDS, _RETRIES = 120, 3  # for a request; the client waits longer before each retry
_MOST_TOKENS = 2048  # some models think before they write


class ServerWriter:
    """It asks for drafts only as they are read, and only at the address in OPENAI_BASE_URL."""

    at_once, most_facts = 1, math.inf

    def __init__(self, model: str) -> None:
        try:
            import openai
        except ImportError:
            raise InputError("openai: needs its client; pip install openai") from None
        address = os.environ.get("OPENAI_BASE_URL", "").strip()
        self._model, self._host = model, _host_of(address)
        self._client = openai.OpenAI(
            base_url=address,
            api_key=os.environ.get("OPENAI_API_KEY", "").strip() or "none",
            timeout=_SECONDS,
            max_retries=_RETRIES,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self._options: dict[str, Any] = {"max_tokens": _MOST_TOKENS, "temperature": 0.7, "n": 1}

    def check(self, mr: MR) -> None:
        """Only the server knows its limit."""

    def __call__(
        self, mrs: Sequence[MR], count: int, opening: bool = True
    ) -> Sequence[Iterable[Proposal]]:
        return [self._drafts(mr, count) for mr in mrs]

    def _drafts(self, mr: MR, count: int) -> Iterator[Proposal]:
        empty = 0
        while count > 0:  # many servers give one reply, whatever `n` is
            choices = self._choices(for_chat(mr), count)
            replies = [(tidied(content), whole) for content, whole in choices if content.strip()]
            if (empty := 0 if replies else empty + 1) > _RETRIES:
                raise InputError(f"{self._host} gave {empty} empty replies in a row")
            count -= len(replies)
            texts = (as_typed(mr, text) for text, whole in replies if whole and text)
            yield from (Proposal(text, self._model) for text in texts)

    def _choices(self, prompt: str, count: int) -> list[tuple[str, bool]]:
        """Each reply, and whether it is whole. Options that the server refuses are given up."""
        import openai

        options: Any = {key: count if key == "n" else value for key, value in self._options.items()}
        messages: Any = conversation(prompt)
        try:
            reply = self._client.chat.completions.create(
                model=self._model, messages=messages, **options
            )
            choices = reply.choices or []
            return [(c.message.content or "", c.finish_reason != "length") for c in choices]
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            if not self._options:
                raise self._failure(error) from None
            self._options.popitem()
            return self._choices(prompt, count)
        except (openai.OpenAIError, AttributeError, TypeError, ValueError) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> InputError:
        import openai

        tries = f"in {_RETRIES + 1} tries"
        if isinstance(error, openai.APITimeoutError):
            return InputError(f"{self._host} did not answer within {_SECONDS} s, {tries}")
        if isinstance(error, openai.APIConnectionError):
            return InputError(f"{self._host} could not be reached {tries}; check OPENAI_BASE_URL")
        if not isinstance(error, openai.APIStatusError):
            return InputError(f"{self._host} sent no chat completion; check OPENAI_BASE_URL")
        if error.status_code in (401, 403):  # the server's own message may quote the key
            return InputError(f"{self._host} refused the key; check OPENAI_API_KEY")
        if error.status_code == 429:
            return InputError(f"{self._host} was over its rate limit or quota {tries}")
        if error.status_code < 400:
            return InputError(f"{self._host} redirects; set OPENAI_BASE_URL to the final address")
        said = error.response.text.replace(self._client.api_key, "…")[:200]
        return InputError(f"{self._host} answered {error.status_code} for {self._model}: {said!r}")


def _host_of(address: str) -> str:
    """For messages: without a user, a password or a path."""
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"the server at {parts.netloc.rpartition('@')[2]}"
    except ValueError:
        pass
    raise InputError(
        "set OPENAI_BASE_URL to the server's address, such as http://localhost:8080/v1; "
        "your data goes there, and nowhere else"
    )
