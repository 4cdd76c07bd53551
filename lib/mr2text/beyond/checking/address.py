"""The address of a model server, and the way by which data gets there."""

import ssl
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

_SHORTEST_SECRET = 8


class Address(NamedTuple):
    base: str  # without its query, which must come after the path of each request
    query: dict[str, str]
    host: str  # for messages: without a user, a password or a path
    is_local: bool

    @classmethod
    def of(cls, given: str) -> "Address | None":
        try:
            parts = urlsplit(given.strip())
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                return None
        except ValueError:
            return None
        return cls(
            parts._replace(query="", fragment="").geturl(),
            dict(parse_qsl(parts.query, keep_blank_values=True)),
            parts.netloc.rpartition("@")[2],
            _is_local(parts.hostname),
        )

    def secrets(self) -> list[str]:
        """Some gateways take their key in the query."""
        return [value for value in self.query.values() if len(value) >= _SHORTEST_SECRET]

    def route(self) -> dict[str, Any]:
        """Options for the HTTP client. Data for this machine never goes to a proxy."""
        # Without the environment the client would also forget SSL_CERT_FILE, which OpenSSL reads.
        return {"trust_env": False, "verify": ssl.create_default_context()} if self.is_local else {}


def _is_local(name: str) -> bool:
    try:
        number = ip_address(name.removeprefix("::ffff:"))
    except ValueError:
        return name.rstrip(".").rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified  # servers print 0.0.0.0, and users copy it
