"""Progress on standard error: a bar on a terminal, and elsewhere a line now and then."""

import sys
from typing import Any

_LINE = "{desc}: {n_fmt} of {total_fmt} in {elapsed}, {remaining} to go{postfix}"


class _Lines:
    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr, flush=True)

    def flush(self) -> None:
        pass


def progress(items: Any, label: str, *, seconds: float = 30, **options: Any) -> Any:
    """A tqdm, with its `options`. A log keeps every update, so there they come `seconds` apart."""
    from tqdm import tqdm

    if not sys.stderr.isatty():
        options |= {"file": _Lines(), "bar_format": _LINE, "position": 0}
        options |= {"delay": seconds, "mininterval": seconds, "miniters": 1}
    return tqdm(items, label, **options)
