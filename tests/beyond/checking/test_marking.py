"""A served model's marks, from a scripted server on loopback."""

import json
import random

import pytest

from mr2text.beyond.checking.chat import ServerError
from mr2text.beyond.checking.marking import Mark, Unjudged, server_marker
from mr2text.beyond.checking.placing import places_of
from mr2text.beyond.checking.quotes import Quote, quotes_in
from mr2text.data import MR, Slot

INN = MR((Slot("name", "Umber"), Slot("Price (£)", "22"), Slot("rooms[1].beds", "2")))
TEXT = "Umber costs £25. It is lovely."
ITEM = {"text": "£25", "kind": "contradicted", "field": "Price (£)", "reason": "It is £22."}
ONE, LIST = json.dumps(ITEM), json.dumps([ITEM], indent=1)
MARK = Mark(12, 15, "contradicted", "Price (£)", "It is £22.")


def says(content, reason="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": reason}]}


def marks(text=TEXT):
    return server_marker("small")(INN, text)


def test_the_data_and_the_text_are_sent_at_temperature_0(serve):
    requests = serve(says(LIST))
    assert marks() == [MARK] and marks(" ") == []
    [request] = requests
    assert (request["model"], request["temperature"]) == ("small", 0)
    assert all(each in request["messages"][-1]["content"] for each in (str(INN), TEXT))


@pytest.mark.parametrize(
    "reply",
    [
        f"Here are the spans:\n```json\n{LIST}\n```\nI would give [] otherwise.",
        f'The data has price[22] and area[].\n{{"errors": {LIST}, "ok": false}}',
        f'{{"result": {{"annotations": {LIST}}}}}',
        f'{{"text": "{TEXT}", "spans": {LIST}}}',
        f"[{ONE[:-1]},}},\n]",
        ONE,
        f'{ONE}\n{{"text": "Umber", "kind": "supported"}}',
        f'[{ONE}, {{"kind": "missing", "field": "name"}}]',
        LIST.replace('"text"', '"Quote"').replace('"kind"', '"type"'),
        json.dumps({"contradicted": [ITEM | {"kind": None}], "opinion": []}),
    ],
)
def test_the_list_is_found_in_any_wrapping(reply):
    assert quotes_in(reply) == [Quote("£25", "", "contradicted", "Price (£)", "It is £22.")]


@pytest.mark.parametrize("reply", ["[]", "```json\n[ ]\n```", '{"spans": []}', "None found: []"])
def test_an_empty_list_is_a_verdict(reply):
    assert quotes_in(reply) == []


@pytest.mark.parametrize(
    "reply",
    [
        "The text is fine.",
        "I cannot give [] because the price is wrong.",
        "The slot area[]",
        "{}",
        '{"name": "Umber", "tags": []}',
        '[{"reason": "The price is wrong."}]',
        f'[{ONE}, {{"text": "is "lovely"", "spans": []}}]',
        LIST[:-9],
        pytest.param('{"a":' * 5000, id="deep"),
    ],
)
def test_what_cannot_be_read_whole_is_no_verdict(reply):
    assert quotes_in(reply) is None


def test_thoughts_are_not_read_for_marks(serve):
    serve(says(f"<think>Perhaps {LIST}? No.</think>\n[]"))
    assert marks() == []


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"kind": "Contradiction", "field": "price"}, {"field": "Price (£)"}),
        ({"kind": "misleading", "field": "cost"}, {"kind": "unverifiable", "field": None}),
        ({"kind": ["opinion"], "field": None}, {"kind": "unverifiable", "field": None}),
        ({"field": "$.rooms.1.beds"}, {"field": "rooms[1].beds"}),
        (
            {"kind": "Subjective", "reason": "A\x1b\nview."},
            {"kind": "opinion", "reason": "A view."},
        ),
    ],
)
def test_kinds_and_fields_are_ours_whatever_the_model_calls_them(serve, given, expected):
    serve(says(json.dumps([ITEM | given])))
    assert marks() == [MARK._replace(**expected)]


def test_a_span_that_cannot_be_placed_is_dropped_with_a_note(serve, caplog):
    serve(says(json.dumps([{"text": "costs £26"}, ITEM, ITEM, {"text": "is"}])))
    assert marks(TEXT + " It is.") == [MARK]
    assert "'costs £26'" in caplog.messages[0] and "is there 2 times" in caplog.messages[1]


@pytest.mark.parametrize(
    ("text", "quotes", "starts"),
    [
        ("It has 15 beds, 5.5 baths and 5 bars in a barn.", ["5", "bar"], [[30], []]),
        ("It’s a **well–kept**\ninn, too.", ['"it\'s a well-kept inn."'], [[0]]),
        ("red, blue, red", ["red"], [[0, 11]]),
        ("red, blue, red", ["red", "red"], [[0], [11]]),
        ("red, blue, red", ["blue", "red"], [[5], [11]]),
        ("red, blue, red", ["red", "green", "blue"], [[0], [], [5]]),
        ("tan, red, blue, red", ["blue", "red", "tan"], [[10], [5, 16], [0]]),
        ("red, blue, red", [("red", "blue, red")], [[11]]),
        ("red, blue, red", [("red", "a red one")], [[0, 11]]),
        ("red, blue", ["...", "red ... blue"], [[], []]),
    ],
)
def test_a_quote_has_one_place_only_if_that_is_certain(text, quotes, starts):
    given = [Quote(each) if isinstance(each, str) else Quote(*each) for each in quotes]
    assert [[start for start, _ in own] for own in places_of(given, text)] == starts


def test_quotes_in_order_are_never_misplaced():
    chance, certain = random.Random(0), 0
    for _ in range(300):
        words = chance.choices("abcd", k=8)
        meant = sorted(chance.sample(range(8), 3))
        found = places_of([Quote(words[n]) for n in meant], " ".join(words))
        assert all((2 * n, 2 * n + 1) in own for n, own in zip(meant, found, strict=True))
        certain += sum(len(own) == 1 < words.count(words[own[0][0] // 2]) for own in found)
    assert certain > 100


@pytest.mark.parametrize(
    ("unusable", "cause"),
    [
        (says("It seems fine."), "no list"),
        (says(""), "no list"),
        ((200, {"choices": []}), "no list"),
        (says("[]", "length"), "spent all its tokens"),
        (says("[]", "content_filter"), "content filter"),
        ((200, {"choices": [{"message": {"refusal": "No."}}]}), "it refused"),
        ((400, {"error": "over the context length"}), "too long"),
    ],
)
def test_it_asks_once_more_and_then_leaves_the_row_unjudged(serve, unusable, cause):
    requests = serve(unusable, unusable, unusable, says(LIST))
    with pytest.raises(Unjudged, match=cause):
        marks()
    assert marks() == [MARK]
    assert len(requests) == 4 and requests[0]["messages"] != requests[1]["messages"]


@pytest.mark.parametrize("status", [307, 401, 404, 500])
def test_a_fault_of_the_server_is_not_the_rows(serve, status):
    serve((status, {}))
    with pytest.raises(ServerError):
        marks()
