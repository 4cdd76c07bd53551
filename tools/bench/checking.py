"""How many of Quintd's texts each judge checks in a second, and in how much memory.

    python tools/bench/checking.py [THREADS]

It fails if a judge is below its target on two threads. Loading the model is not timed.
"""

import resource
import sys
import time

import torch

from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.words import words_judge
from mr2text.evaluation import quintd_texts
from mr2text.neural.hardware import describe_device, pick_device

CORES, MOST_MEGABYTES = 2, 2000
TARGETS = {"words": (words_judge, 200), "entailment": (entailment_judge, 2)}


def main(threads: int = CORES) -> int:
    torch.set_num_threads(threads)
    texts, slow = quintd_texts("tuning"), False
    print(f"{len(texts)} texts, {threads} threads, {describe_device(pick_device('cpu'))}")
    for name, (make, target) in TARGETS.items():
        judge = make()
        clock, processor = time.perf_counter(), time.process_time()
        for each in texts:
            judge(each.mr, each.text)
        rate = len(texts) / (time.perf_counter() - clock)
        work = len(texts) / (time.process_time() - processor)
        print(f"{name}: {rate:.2f} texts a second (target {target}); {work:.2f} a processor second")
        slow |= threads == CORES and rate < target
    unit = 2**20 if sys.platform == "darwin" else 2**10
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit
    print(f"peak memory: {megabytes} MB (limit {MOST_MEGABYTES})")
    return slow or megabytes > MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
