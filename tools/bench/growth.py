"""How the time of aligning and of reading grows with input that repeats itself.

    python tools/bench/growth.py

It prints processor times, and fails if a limit is passed.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from mr2text import InputError
from mr2text.data import MR
from mr2text.data.readers.rows import read_rows
from mr2text.english.words import split_words
from mr2text.models import load_domain
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

SHORT, LONG, MOST_GROWTH = 500, 5000, 12
TURNS = 15
LINE, MOST_SECONDS = 100_000, 1

TEXTS = {
    ("e2e", "name[Umber], eatType[pub], priceRange[high], familyFriendly[no]"): [
        "Umber is a pub with high prices, and is not family friendly. ",
        "high price ",
        "low price and rating ",
        "average ",
        "Umber ",
        "pub ",
        "no children or ",
        "Umber price ",
        "a",
    ],
    ("laptop", "inform(name=Lumo;memory=4 gb;batteryrating=good;pricerange=dontcare)"): [
        "4 gb memory ",
        "4 gb ",
        "good battery rating ",
        "any price range ",
        "any weight , size , ",
        "price does not matter ",
    ],
    ("tv", "?compare(name=Lumo;hdmiport=2;name=Vela;hdmiport=3)"): [
        "Lumo has 2 hdmi ports and Vela 3. ",
        "2 hdmi ",
    ],
    ("wikiperson", "Name_ID[Ada Quill], place of birth[Lune], occupation[poet]"): [
        "Ada Quill was born in Lune. ",
        "Lune ",
        "poet ",
        "( Lune ",
        "A. ",
        "( born – Lune ",
    ],
}
LINES = [
    *("a", "a ", " ", "\t", "\r", ",", '"', "'", "[", "(", "{", "a:", "a: b, ", "a : b | "),
    *("a[b], ", "a[", "a(", "a(b=c)&", "a(b=c) & d ", "a=b;", '"a",', "\\", "é", "a b, "),
]
FRAMES = ["{}", "name: {}", "inform(name={})", "name[a]\t{}", "mr,ref\n{}", "name\n{}"]


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    start = time.process_time()
    for _ in range(runs):
        split_words.cache_clear()
        with suppress(InputError):
            work()
    return (time.process_time() - start) / runs


def repeated(unit: str, length: int) -> str:
    return (unit * length)[:length]


def growth(domain: Domain, mr: MR, unit: str) -> tuple[float, float]:
    """The short text's and the long one's. They take turns, and the median turn counts."""
    short, long = (partial(align_slots, domain, mr, repeated(unit, n)) for n in (SHORT, LONG))
    turns = [(seconds(short, LONG // SHORT), seconds(long)) for _ in range(TURNS)]
    return sorted(turns, key=lambda turn: turn[1] / turn[0])[TURNS // 2]


def main() -> int:
    ratios = []
    print(f"aligning {SHORT} and {LONG} characters")
    for (name, written), units in TEXTS.items():
        domain = load_domain(name)
        for unit in units:
            short, long = growth(domain, domain.check(written), unit)
            ratios.append(long / short)
            print(
                f"{short * 1e3:7.2f} ms {long * 1e3:8.2f} ms {ratios[-1]:6.1f}x  {name}: {unit!r}"
            )

    times = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "line.txt")
        for frame, unit in ((frame, unit) for frame in FRAMES for unit in LINES):
            path.write_bytes(frame.format(repeated(unit, LINE)).encode())
            readers = [
                partial(read_rows, path, need=("mr",), slots=("name", "food")),
                partial(read_rows, path, need=("mr", "text"), purpose="references"),
                partial(read_rows, path, need=("text",), purpose="outputs"),
            ]
            times[frame.format(unit * 3 + "…")] = max(seconds(read) for read in readers)
    print(f"\nreading or refusing {LINE} characters: the slowest of {len(times)} lines")
    for line in sorted(times, key=times.__getitem__, reverse=True)[:5]:
        print(f"{times[line]:7.3f} s  {line!r}")

    print(f"\ngrowth at most {max(ratios):.1f}x (limit {MOST_GROWTH})")
    print(f"a line at most {max(times.values()):.3f} s (limit {MOST_SECONDS})")
    return max(ratios) > MOST_GROWTH or max(times.values()) > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
