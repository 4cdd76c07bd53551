"""A chat model behind any OpenAI-compatible server. `check` and `generate` both ask through it."""

import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from mr2text.data.errors import InputError, note

from .address import Address

RETRIES = 3  # the client waits longer before each
_SECONDS = 120  # for a request

# What an error says if it is about an option. Older llama.cpp speaks of `n` as of choices.
_NAMING = {
    "n": r"(?<!\\)\bn\b|\bchoices?\b|\bcandidate",
    "temperature": "temperature",
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
}
_FILTER = re.compile(r"content.(filter|policy|management)|invalid_prompt|moderation", re.I)
_CONTEXT = re.compile(r"context.(length|size|window)|prompt is too long", re.I)
_THOUGHT = r"(?:think|thinking|thought|reasoning)"

Messages = Sequence[dict[str, str]]
Fault = Literal[
    "",
    "it refused",
    "a content filter stopped it",
    "it spent all its tokens",
    "the request is too long for it",
]
CUT: Fault = "it spent all its tokens"

_used: Counter[str] = Counter()  # by all clients, since it was last told


class ServerError(InputError):
    """A fault of the server or its settings, which the next row would meet too."""


class Reply(NamedTuple):
    text: str  # without the model's thoughts
    fault: Fault = ""  # why it is no whole answer


class _Part(msgspec.Struct):
    type: str = "text"
    text: str | None = None


class _Message(msgspec.Struct):
    content: str | list[_Part | str] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message | None = None
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None


class Chat:
    """It sends only to the address in OPENAI_BASE_URL, and no message of its own has the key."""

    def __init__(self, model: str, temperature: float, most_tokens: int) -> None:
        try:
            import openai
        except ImportError:
            raise ServerError("openai: needs its client; pip install openai") from None
        if not model.strip():
            raise ServerError("give a model's name after openai:")
        if not (address := Address.of(os.environ.get("OPENAI_BASE_URL", ""))):
            raise ServerError(
                "set OPENAI_BASE_URL to the server's address, such as http://localhost:8080/v1; "
                "your data goes there, and nowhere else"
            )
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ServerError("OPENAI_API_KEY holds a character that no key has")
        self.model, self.host = model, f"the server at {address.host}"
        self._temperature, self._most_tokens = temperature, most_tokens
        self._secrets = list(filter(None, [key, *address.secrets()]))
        self._refused: frozenset[str] = frozenset()
        self._client = openai.OpenAI(
            base_url=address.base,
            default_query=address.query,
            api_key=key or "none",
            timeout=_SECONDS,
            max_retries=RETRIES,
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                event_hooks={"request": [lambda _: _used.update(requests=1)]},
                **address.route(),
            ),
        )

    def replies(self, messages: Messages, count: int = 1) -> list[Reply]:
        """Up to `count`: many servers give one, whatever is asked.

        If the server refuses the request, the fewest options that make it pass are given up.
        """
        import openai

        tries = [self._refused]
        for refused in tries:  # it grows, breadth first
            options = self._options(refused, count)
            try:
                replies = self._ask(messages, options)
            except openai.APIStatusError as error:
                said, status, last = error.response.text, error.status_code, error
                if status in (400, 403) and _FILTER.search(said):
                    return [Reply("", "a content filter stopped it")]
                suspects = [name for name in options if re.search(_NAMING[name], said)]
                if status not in (400, 413, 422) and not (status == 500 and suspects):
                    break
                if not suspects and (status == 413 or _CONTEXT.search(said)):
                    return [Reply("", "the request is too long for it")]
                further = (refused | {name} for name in suspects or options)
                tries += [each for each in further if each not in tries]
            except (openai.OpenAIError, ValueError, msgspec.ValidationError) as error:
                raise self._failure(error) from None
            else:
                self._refused = refused
                return replies
        raise self._failure(last)

    def _options(self, refused: frozenset[str], count: int) -> dict[str, Any]:
        # The older name goes first: a server that lacks the newer may ignore it, and never stop.
        limit = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
        options: dict[str, Any] = {"n": count} if count > 1 else {}
        options |= {"temperature": self._temperature, limit: self._most_tokens}
        return {name: value for name, value in options.items() if name not in refused}

    def _ask(self, messages: Messages, options: dict[str, Any]) -> list[Reply]:
        create = self._client.chat.completions.with_raw_response.create
        response = create(model=self.model, messages=messages, **options)
        completion = msgspec.convert(json.loads(response.content), _Completion)
        usage = completion.usage or _Usage()
        _used.update(read=usage.prompt_tokens or 0, written=usage.completion_tokens or 0)
        return list(map(_reply, completion.choices or []))

    def _failure(self, error: Exception) -> ServerError:
        import openai

        tries = f"in {RETRIES + 1} tries"
        if isinstance(error, openai.APITimeoutError):
            return ServerError(f"{self.host} did not answer within {_SECONDS} s, {tries}")
        if isinstance(error, openai.APIConnectionError):
            return ServerError(f"{self.host} could not be reached {tries}; check OPENAI_BASE_URL")
        if not isinstance(error, openai.APIStatusError):
            return ServerError(f"{self.host} sent no chat completion; check OPENAI_BASE_URL")
        if error.status_code in (401, 403):  # the server's own message may quote the key
            return ServerError(f"{self.host} refused the key; check OPENAI_API_KEY")
        if error.status_code == 429:
            return ServerError(f"{self.host} was over its rate limit or quota {tries}")
        if error.status_code < 400:
            return ServerError(f"{self.host} redirects; set OPENAI_BASE_URL to the final address")
        said = error.response.text
        for secret in self._secrets:
            said = said.replace(secret, "…")
        status = error.status_code
        return ServerError(f"{self.host} answered {status} for {self.model}: {said[:200]!r}")


def _reply(choice: _Choice) -> Reply:
    message, reason = choice.message or _Message(), choice.finish_reason or ""
    given = message.content if isinstance(message.content, list) else [message.content or ""]
    parts = [_Part(text=part) if isinstance(part, str) else part for part in given]
    if message.refusal or "refusal" in (reason, *(part.type for part in parts)):
        return Reply("", "it refused")
    if _FILTER.search(reason):
        return Reply("", "a content filter stopped it")
    text = "".join(part.text or "" for part in parts if part.type in ("text", "output_text"))
    text = without_thoughts(text.encode(errors="replace").decode())  # JSON can hold half an emoji
    return Reply(text, CUT if reason.endswith("length") else "")


def without_thoughts(reply: str) -> str:
    """A template may have opened the thoughts, and a limit may have left them unclosed."""
    answer = re.split(rf"</{_THOUGHT}>|\[/THINK\]|<\|channel\|>final<\|message\|>", reply)[-1]
    return re.split(rf"<{_THOUGHT}>|\[THINK\]|<\|channel\|>", answer)[0].strip()


def note_server_use() -> None:
    """Tell the requests and tokens since the last such note. If there were none, nothing."""
    if requests := _used["requests"]:
        tokens = f"{_used['read']:,} prompt tokens and {_used['written']:,} completion tokens"
        counted = tokens if _used["read"] or _used["written"] else "it gave no count of tokens"
        note(f"{requests:,} request{'s' * (requests > 1)} to the server; {counted}")
    _used.clear()
