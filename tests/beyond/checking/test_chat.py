"""The client for OpenAI-compatible servers, against a scripted one on loopback."""

import os

import pytest

from mr2text.beyond.checking.address import Address
from mr2text.beyond.checking.chat import Chat, Reply, ServerError, note_server_use

HELLO = [{"role": "user", "content": "Hello."}]
OPTIONS = {"n", "temperature", "max_tokens", "max_completion_tokens"}


def says(content, **more):
    return 200, {"choices": [{"message": {"content": content}}], **more}


def ask(count=1):
    return Chat("small", 0.7, 99).replies(HELLO, count)


@pytest.mark.parametrize(
    ("refusals", "kept", "asked"),
    [
        ({"n": (500, "Only one completion choice is allowed")}, "temperature max_tokens", 5),
        ({"temperature": (400, "Bad:\n'temperature' must be 1")}, "n max_tokens", 2),
        (
            {"max_tokens": (400, "Not 'max_tokens': use 'max_completion_tokens'")},
            "n temperature max_completion_tokens",
            2,
        ),
        ({"temperature": (422, "no")}, "n max_tokens", 3),
        ({"max_tokens": (400, ""), "max_completion_tokens": (400, "")}, "n temperature", 8),
        (
            {"max_tokens": (400, "not max_tokens"), "temperature": (400, "not temperature")},
            "n max_completion_tokens",
            3,
        ),
    ],
)
def test_only_what_is_refused_is_given_up_and_for_good(serve, refusals, kept, asked):
    def reply(request):
        found = ((code, {"error": why}) for key, (code, why) in refusals.items() if key in request)
        return next(found, says("Hi."))

    requests, chat = serve(reply), Chat("small", 0.7, 99)
    assert chat.replies(HELLO, 3) == chat.replies(HELLO, 3) == [Reply("Hi.")]
    assert OPTIONS & set(requests[-1]) == set(kept.split()) and len(requests) == asked + 1


def test_a_request_that_fails_whatever_its_options_costs_none_of_them(serve):
    requests = serve(lambda _: says("Hi.") if mended else (400, {"error": "odd"}))
    chat, mended = Chat("small", 0.7, 99), False
    with pytest.raises(ServerError, match=r"answered 400.*odd"):
        chat.replies(HELLO, 2)
    mended = True
    chat.replies(HELLO, 2)
    assert OPTIONS & set(requests[-1]) == {"n", "temperature", "max_tokens"}


def test_content_may_be_a_list_of_parts(serve):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    parts = [thought, {"type": "text", "text": "Hi "}, {"type": "text", "text": "there."}]
    serve(says(parts), says([{"type": "refusal", "refusal": "No."}]), says("Hi \ud83d"))
    assert ask() + ask() + ask() == [Reply("Hi there."), Reply("", "it refused"), Reply("Hi ?")]


def test_an_address_may_have_a_query_and_no_message_shows_it(serve, monkeypatch):
    requests = serve(says("Hi."), (404, {"error": "nothing at ?code=very-private"}))
    monkeypatch.setenv("OPENAI_BASE_URL", os.environ["OPENAI_BASE_URL"] + "?v=2&code=very-private")
    ask()
    assert requests[0]["path"] == "/v1/chat/completions?v=2&code=very-private"
    with pytest.raises(ServerError, match="answered 404") as raised:
        ask()
    assert "very-private" not in str(raised.value)


def test_data_for_this_machine_goes_to_no_proxy(serve, monkeypatch):
    """The server is also named as the proxy, and a proxy would be given the whole address."""
    requests = serve(says("Hi."))
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, os.environ["OPENAI_BASE_URL"].removesuffix("/v1"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    ask()
    assert [request["path"] for request in requests] == ["/v1/chat/completions"]


def test_which_addresses_are_of_this_machine():
    local = ["localhost", "LOCALHOST.", "a.localhost", "127.0.0.2", "[::1]", "0.0.0.0"]
    others = ["localhost.example", "127.0.0.1.example", "192.0.2.1"]
    assert [host for host in local + others if Address.of(f"http://{host}:80").is_local] == local


def test_a_key_that_cannot_be_sent_is_named(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“sk-pasted”")
    with pytest.raises(ServerError, match="OPENAI_API_KEY holds"):
        ask()


def test_requests_and_tokens_are_told_once(serve, caplog):
    note_server_use()
    caplog.clear()
    counted = says("Hi.", usage={"prompt_tokens": 700, "completion_tokens": 9})
    serve((503, {}), counted, counted, says("Hi."))
    ask(), ask(), note_server_use(), note_server_use(), ask(), note_server_use()
    assert caplog.messages == [
        "3 requests to the server; 1,400 prompt tokens and 18 completion tokens",
        "1 request to the server; it gave no count of tokens",
    ]
