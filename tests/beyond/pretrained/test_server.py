"""`openai:NAME`, against a scripted server and a real one, both on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import mr2text
from mr2text.beyond.checking import chat, marking
from mr2text.beyond.pretrained import server
from mr2text.cli import main
from mr2text.data import parse_mr
from mr2text.data.hub import model_folder

pytest.importorskip("openai")
pytestmark = pytest.mark.usefixtures("trusting")

KEY = "sk-very-secret"
UMBER, RIGHT, WRONG = "name[Umber], town[Alby]", "Umber is in Alby.", "Umber is in Skarn."


def says(*texts, reason="stop"):
    choices = [{"message": {"content": text}, "finish_reason": reason} for text in texts]
    return 200, {"choices": choices}


def test_one_request_is_enough_if_a_reply_is_right(serve):
    requests = serve(says(WRONG, RIGHT))
    assert mr2text.load("openai:small").generate(UMBER).text == RIGHT
    [request] = requests
    assert (request["model"], request["key"]) == ("small", f"Bearer {KEY}")
    assert request["n"] > 1 and "Alby" in request["messages"][-1]["content"]


@pytest.mark.parametrize(
    "trouble",
    [
        says(WRONG),
        says(""),
        says(None),
        says(),
        says(RIGHT[:-1] + " and", reason="length"),
        (429, {}),
        (503, {}),
    ],
)
def test_it_asks_again_after_a_passing_trouble(serve, trouble):
    serve(trouble, trouble, says(RIGHT))
    assert mr2text.load("openai:small").generate(UMBER).text == RIGHT


def test_a_server_that_refuses_n_is_asked_without_it(serve):
    requests = serve((400, {}), says(RIGHT))
    assert mr2text.load("openai:small").generate(UMBER).text == RIGHT
    assert ["n" in request for request in requests] == [True, False]


@pytest.mark.parametrize(
    ("declined", "cause"),
    [
        (says("", reason="length"), "spent all its tokens"),
        (says("<think>Umber, then", reason="length"), "spent all its tokens"),
        (says(None, reason="content_filter"), "content filter"),
        ((400, {"error": {"code": "content_filter"}}), "content filter"),
        ((200, {"choices": [{"message": {"content": None, "refusal": "No."}}]}), "it refused"),
        ((400, {"error": {"code": "context_length_exceeded"}}), "too long"),
    ],
)
def test_a_declined_row_gets_plain_sentences_and_the_run_goes_on(serve, declined, cause, capsys):
    requests = serve(declined, says(RIGHT))
    assert main(["generate", "openai:small", "name[Nib], town[Ostby], river[Aune]", UMBER]) == 0
    out, err = capsys.readouterr()
    first, second = out.splitlines()
    assert all(word in first for word in ("Nib", "Ostby", "Aune")) and second == RIGHT
    assert len(requests) == 2 and "warning" in err and cause in err


def test_a_model_that_never_finishes_is_given_up_for_that_run(serve, caplog):
    requests = serve(*[says("First, the town of", reason="length")] * 4, says(RIGHT))
    model = mr2text.load("openai:small")
    assert model.generate(UMBER).plain == ["town"]
    assert len(requests) == 4 and "spent all its tokens" in caplog.text
    assert model.generate(UMBER).text == RIGHT


def test_what_is_round_a_reply_does_not_reach_the_output(serve):
    serve(says(f'Here is the JSON:\n```json\n{{"paragraph": "{RIGHT}"}}\n```'))
    assert mr2text.load("openai:small").generate(UMBER).text == RIGHT


def test_triples_and_several_acts_reach_the_prompt(serve):
    requests = serve(says(RIGHT))
    model = mr2text.load("openai:small")
    assert model.generate("Umber | town | Alby").text == RIGHT
    model.generate("inform(name[Umber]) & request(town[])", method="paper")
    assert "Purpose: request" in requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (says(""), "empty replies"),
        ((429, {}), "rate limit"),
        ((401, {"error": f"wrong key {KEY[:9]}"}), "refused the key"),
        ((500, {"error": f"no {KEY} here"}), "answered 500"),
        ((400, {"error": "too long"}), "too long"),
        ((404, {"error": "no such model"}), "no such model"),
        ((307, {}), "redirects"),
        ((200, "a web page"), "no chat completion"),
        ((None, None), "did not answer"),
    ],
)
def test_a_failure_has_a_message_and_keeps_finished_lines(
    serve, failure, message, capsys, monkeypatch
):
    if failure[0] is None:
        monkeypatch.setattr(chat, "_SECONDS", 2)
        monkeypatch.setattr(chat, "RETRIES", 0)
    requests = serve(says(RIGHT), failure)
    assert main(["generate", "openai:small", UMBER, "name[Nib], town[Ostby]"]) == 2
    out, err = capsys.readouterr()
    assert out == RIGHT + "\n" and message in err and KEY[:9] not in err
    assert {request["path"] for request in requests} == {"/v1/chat/completions"}


@pytest.mark.parametrize("address", [None, "", "localhost:8080", "http://[bad", "http://h:port"])
def test_nothing_is_sent_without_an_address(address, monkeypatch, capsys):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    if address is not None:
        monkeypatch.setenv("OPENAI_BASE_URL", address)
    assert main(["generate", "openai:small", UMBER]) == 2
    assert "set OPENAI_BASE_URL" in capsys.readouterr().err


def test_a_real_server_with_a_small_chat_model(monkeypatch, caplog):
    pytest.importorskip("uvicorn")
    if not (folder := model_folder("HuggingFaceTB/SmolLM2-135M-Instruct", download=False)):
        pytest.skip("needs a small chat model: run `make model`")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", folder]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    monkeypatch.setattr(server, "_MOST_TOKENS", 80)
    monkeypatch.setattr(marking, "_MOST_TOKENS", 60)
    with subprocess.Popen(command, env=offline) as running:
        try:
            while running.poll() is None and not is_listening(port):
                time.sleep(0.5)
            model = mr2text.load(f"openai:{folder}")
            drafts = list(model.writer([parse_mr(UMBER)], 6)[0])
            result = model.generate(UMBER)
            try:  # so small a model seldom keeps to the form, and must then say so
                marks = marking.server_marker(str(folder))(parse_mr(UMBER), WRONG)
                assert all(0 <= each.start < each.end <= len(WRONG) for each in marks)
            except marking.Unjudged as error:
                assert "could not judge" in str(error)
            chat.note_server_use()
        finally:
            running.kill()
    assert any("Umber" in each.text for each in drafts)
    assert "Umber" in result.text and "Alby" in result.text
    assert "completion tokens" in caplog.text


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_an_instruction_reaches_the_model_and_the_facts_are_still_judged(serve, capsys):
    requests = serve(says("Write like a pirate. " + RIGHT, WRONG, RIGHT))
    assert main(["generate", "openai:small", UMBER, "--instruction", "Write like a pirate."]) == 0
    assert capsys.readouterr().out == RIGHT + "\n"
    assert "Write like a pirate." in requests[0]["messages"][-1]["content"]


def test_a_nested_record_reaches_the_model_as_facts_with_owners(serve):
    text = "Rovers are based in Alby. Their players are Ann, aged 31, and Bo, aged 24."
    requests = serve(says(text))
    players = [{"name": "Ann", "age": 31}, {"name": "Bo", "age": 24}]
    record = {"name": "Rovers", "ground": {"town": "Alby"}, "players": players}
    assert mr2text.load("openai:small").generate(record).text == text
    assert "The age of Bo is 24." in requests[0]["messages"][-1]["content"]
