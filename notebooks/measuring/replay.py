"""A server on loopback that answers the served judge with a model's stored marks."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from unittest.mock import patch

from mr2text.evaluation.labelled import Labelled

_KINDS = {0: "contradicted", 1: "unverifiable"}  # the other types are not errors of fact


@contextmanager
def replaying(texts: Sequence[Labelled], model: str) -> Iterator[None]:
    """The marks come without their offsets, so the judge has to place them, as it would live."""
    replies = {
        f"{each.mr}\n</data>\n<text>\n{each.text}\n</text>": [
            {"text": mark["text"], "reason": mark["reason"], "kind": _KINDS[mark["type"]]}
            for mark in each.labels[f"{model}'s reply"]
            if mark["type"] in _KINDS
        ]
        for each in texts
    }

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            marks = replies[request["messages"][-1]["content"].removeprefix("<data>\n")]
            self.send_response(200)
            self.end_headers()
            choice = {"message": {"content": json.dumps(marks)}}
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_: object) -> None: ...

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            with patch.dict(os.environ, OPENAI_BASE_URL=address, OPENAI_API_KEY=""):
                yield
        finally:
            server.shutdown()
