"""Notebook 17's measurements: pretrained models on small tables, ViGGO, Wikidata and E2E."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

import mr2text
from mr2text import report
from mr2text.beyond.checking.check import Checker
from mr2text.beyond.checking.inference import MODEL
from mr2text.beyond.induction.induce import induce_domain
from mr2text.beyond.pretrained.judging.examples import RULES, usage_judge
from mr2text.beyond.pretrained.judging.habits import Habits
from mr2text.beyond.pretrained.judging.soundness import soundly
from mr2text.beyond.pretrained.judging.usage import Usage
from mr2text.beyond.pretrained.teaching import taught_by
from mr2text.data import MR, Example, InputError, Item, data_file, group_by_mr, load_split, parse_mr
from mr2text.data.files import fingerprint
from mr2text.data.readers.entries import read_entries
from mr2text.evaluation import SCORER_SETTINGS, quintd_records, score_items, webnlg_texts
from mr2text.models import load_domain
from mr2text.models.experiments import DECODING_VERSION
from mr2text.report import Results
from mr2text.seams import Judge, Method, Proposal

from .nb15 import DATA, table_file

BASE = "google/flan-t5-base"
SIZES = {30: 170, 100: 51, 1000: 5, 5103: 1}  # rows, and the step between them in ViGGO's file
SOUNDNESS = "sound English"
HEADINGS = dict.fromkeys(["plain", "with_plain"], "with a plain sentence")
HEADINGS["bleu_unjudged"] = "BLEU without the judge"
HEADINGS |= {"tuning_seconds": "tuning, s", "seconds_a_text": "a text, s", "peak_gb": "memory, GB"}
OUR_WEBNLG = {"ours": "webnlg_test", "ours, without the judge": "pretrained/webnlg_unjudged"}

Written = dict[str, Any]


def drafts(results: Results, runs_dir: str, device: str) -> None:
    """What the model of the pets proposes for each new one, for the notebook to judge live."""
    folder = f"{runs_dir}/pretrained-pets"
    model = mr2text.train(DATA / "pets.csv", folder, system="pretrained", device=device)
    new = read_entries(DATA / "pets_new.csv", need=("mr",))
    mrs = [model.check(each.mr) for each in new if each.mr]
    pools = _likeliest_first(model.methods()["paper"], mrs)
    rows = [{"pet": number, "text": text} for number, texts in enumerate(pools) for text in texts]
    results.save("pretrained_drafts", rows, model=model.describe())


def judge_of(name: str, without: str = "") -> Judge:
    """The judge of a model tuned on that table, less the rules that `without` names."""
    usage = _usage(name)
    rules = {rule: it for rule, it in RULES.items() if not without.endswith(rule)}
    judge = usage_judge(usage, None, rules)
    return judge if without.startswith(SOUNDNESS) else soundly(judge, usage)


def judges(results: Results, labels: str) -> None:
    """How many fine drafts, and how many faulty ones, pass with each rule taken out."""
    drafts, rows = pd.read_csv(labels), []
    # Without a domain its rule is idle, and without the test the others have more to do.
    others = [rule for rule in RULES if "domain" not in rule]
    for without in ["nothing", *others, SOUNDNESS, *(f"{SOUNDNESS} and {it}" for it in others)]:
        own = {name: judge_of(name, without) for name in drafts.table.unique()}
        passed = [own[it.table](parse_mr(it.mr), it.text).ok for it in drafts.itertuples()]
        counts = drafts.assign(passed=passed).groupby(["set", "label"]).passed.agg(["sum", "size"])
        cells = {f"{a}: of {n} {b}": count for (a, b), (count, n) in counts.iterrows()}
        rows.append({"taken out": without} | cells)
    results.save("pretrained_judge", rows)


@cache
def _usage(name: str) -> Usage:
    rows = [Example(e.mr, e.text) for e in read_entries(table_file(name)) if e.mr and e.text]
    habits = Habits.of(rows)
    return taught_by([replace(each, mr=habits.respelt(each.mr)) for each in rows])


def viggo(results: Results, runs_dir: str, device: str) -> None:
    """The whole test set, from 100 rows."""
    items, found = _viggo_items(), hundred(runs_dir, device)
    results.save_outputs("pretrained/viggo_test", found["texts"])
    scores = {
        name: score_items(items, found[key], None, meteor=False).bleu
        for name, key in (("bleu", "texts"), ("bleu_unjudged", "first"))
    }
    about = {"model": found["model"], "data_hash": report.data_hash(load_split("viggo", "test"))}
    results.save("pretrained_viggo", [scores | _counts(found)], scorer=SCORER_SETTINGS, **about)


def hundred(runs_dir: str, device: str) -> Written:
    model = _viggo_model("pretrained", 100, runs_dir, device)
    return _written(model, [item.mr for item in _viggo_items()], runs_dir)


def curve(results: Results, runs_dir: str, device: str) -> None:
    """BLEU and slot errors by the number of rows. One aligner, induced from all rows, counts."""
    items, aligner = _curve_items(), induce_domain(load_split("viggo", "train"))
    items = [item._replace(mr=aligner.check(item.mr)) for item in items]
    points = [("pretrained", 0), *((s, n) for s in ("pretrained", "slug2slug") for n in SIZES)]
    rows, about = [], {}
    for system, size in points:
        found = point(system, size, runs_dir, device)
        about[f"{system} {size}"] = found["model"]
        for judge, key in (("with", "texts"), ("without", "first")):
            scores = score_items(items, found[key], aligner, meteor=False)
            row = {"system": system, "rows": size, "judge": judge, "bleu": scores.bleu}
            plain = sum(map(bool, found["plain"])) / len(items) if judge == "with" else 0
            rows.append(row | {"slot_error_rate": scores.slot_error_rate, "plain": plain})
    results.save("pretrained_curve", rows, scorer=SCORER_SETTINGS, mrs=len(items), models=about)


def point(system: str, size: int, runs_dir: str, device: str) -> Written:
    if (system, size) == ("pretrained", 100):  # it has written the whole test set
        whole, places = hundred(runs_dir, device), list(map(_viggo_items().index, _curve_items()))
        chosen = {key: [whole[key][at] for at in places] for key in ("texts", "first", "plain")}
        return whole | chosen
    if size:
        model = _viggo_model(system, size, runs_dir, device)
    else:
        model = mr2text.load(f"hf:{BASE}", device=device)
    mrs = [item.mr for item in _curve_items()]
    # With few rows, Slug2Slug refuses some MRs. They count as empty texts.
    taken = [mr for mr in mrs if system != "slug2slug" or size > 100 or _is_taken(model, mr)]
    found = _written(model, taken, runs_dir, apart=system == "slug2slug" or not size)
    for key in ("texts", "first", "plain"):
        own = dict(zip(taken, found[key], strict=True))
        found[key] = [own.get(mr, "") for mr in mrs]
    return found | {"model": found["model"] | {"refused": len(mrs) - len(taken)}}


def _is_taken(model: Any, mr: MR) -> bool:
    try:
        model.generate(mr)
    except InputError:
        return False
    return True


def wikidata(results: Results, runs_dir: str, device: str) -> None:
    """No examples, on Quintd's development records."""
    records = quintd_records("dev")
    found = _written(mr2text.load(f"hf:{BASE}", device=device), records, runs_dir)
    results.save_outputs("pretrained/wikidata", found["texts"])
    facts = [mr.slots[place] for mr in records for place in _distinct(mr)]
    # A missing property counts against all of its values.
    missing = sum(
        mr.slots[place].name in names
        for mr, names in zip(records, found["missing"], strict=True)
        for place in _distinct(mr)
    )
    plain = sum(map(len, found["plain"]))
    row = {"facts": len(facts), "facts_missing": missing, "facts_plain": plain}
    results.save("pretrained_wikidata", [row | _counts(found)], model=found["model"])


def e2e(results: Results, runs_dir: str, device: str) -> None:
    """t5-small, which has not seen E2E, under the written domain."""
    folder, test = f"{runs_dir}/pretrained-e2e", load_split("e2e", "test")
    model = mr2text.train(
        "e2e", folder, system="pretrained", base="google-t5/t5-small", device=device
    )
    items = group_by_mr(test)
    found, rows = _written(model, [item.mr for item in items], runs_dir), []
    results.save_outputs("pretrained/e2e_test", found["texts"])
    for name, key in (("t5-small, first beam", "first"), ("t5-small, judged", "texts")):
        scores = score_items(items, found[key], load_domain("e2e"))
        rows.append({"system": name} | scores.to_json())
    about = {"model": found["model"], "data_hash": report.data_hash(test)} | _counts(found)
    results.save("pretrained_e2e", rows, scorer=SCORER_SETTINGS, **about)


def webnlg(results: Results, runs_dir: str, device: str) -> None:
    """The default base tuned on WebNLG, with its judge and without, on the test set."""
    model = mr2text.train("webnlg", f"{runs_dir}/webnlg", system="pretrained", device=device)
    test = load_split("webnlg", "test")
    mrs = [item.mr for item in group_by_mr(test)]
    parts = [_written(model, mrs[at : at + 100], runs_dir) for at in range(0, len(mrs), 100)]
    found: Written = {"cpu_seconds": sum(part["cpu_seconds"] for part in parts)}
    for key in ("texts", "first", "flagged", "plain"):
        found[key] = [each for part in parts for each in part[key]]
    rows = []
    for (system, name), key in zip(OUR_WEBNLG.items(), ("texts", "first"), strict=True):
        results.save_outputs(name, found[key])
        scores = mr2text.score("webnlg", results.outputs_path(name), meteor=False)
        rows.append({"system": system} | scores.to_json())
    marked = [n for n, flagged in enumerate(found["flagged"]) if flagged or found["plain"][n]]
    about = {"model": model.describe(), "data_hash": report.data_hash(test), "marked": marked}
    results.save("pretrained_webnlg", rows, **about | _counts(found))


def webnlg_field(results: Results, judge: Checker) -> None:
    """Each system's BLEU on the test set, and what `check` finds in its texts that people rated."""
    rated = webnlg_texts("tuning") + webnlg_texts("reporting")
    mrs = {each.record: each.mr for each in rated}
    theirs = sorted({each.system for each in rated})
    files = {name: data_file(f"webnlg-2020/outputs/{name}.txt") for name in theirs}
    files |= {system: results.outputs_path(name) for system, name in OUR_WEBNLG.items()}
    rows = []
    for system, path in files.items():
        texts = path.read_text("utf-8").split("\n")
        checks = [judge(mr, texts[number - 1]) for number, mr in mrs.items()]
        row = {"system": system, "bleu": mr2text.score("webnlg", path, meteor=False).bleu}
        row["omits"] = fmean(bool(each.missing) for each in checks)
        row["adds"] = fmean(bool(each.unsupported) for each in checks)
        rows.append(row)
    results.save("webnlg_field", rows, model=MODEL, texts=len(mrs))


def _distinct(mr: MR) -> list[int]:
    return [place for place, slot in enumerate(mr.slots) if slot not in mr.slots[:place]]


@cache
def _viggo_items() -> list[Item]:
    return group_by_mr(load_split("viggo", "test"))


def _viggo_rows(size: int) -> list[Example]:
    return load_split("viggo", "train")[:: SIZES[size]][:size]


def _curve_items() -> list[Item]:
    """Every third of the test MRs that a model of 30 rows has the acts and the slots for."""
    domain, known = induce_domain(_viggo_rows(min(SIZES))), []
    for item in _viggo_items():
        try:
            domain.check(item.mr)
        except InputError:
            continue
        known.append(item)
    return known[::3]


def _viggo_model(system: str, size: int, runs_dir: str, device: str) -> Any:
    rows = pd.DataFrame({"mr": str(each.mr), "text": each.text} for each in _viggo_rows(size))
    return mr2text.train(rows, f"{runs_dir}/viggo-{system}-{size}", system=system, device=device)


def _written(model: Any, mrs: Sequence[Any], runs_dir: str, apart: bool = False) -> Written:
    """The model's texts, and its first drafts. They are kept, so that a stopped run resumes.

    The drafts are written `apart` if the faithful method does not begin with the raw beams.
    """
    key = fingerprint(repr((DECODING_VERSION, model.describe(), list(map(str, mrs)))))
    path = Path(runs_dir, "written", f"{key}.json")
    if not path.exists():
        pools: list[list[str]] = []
        started = time.process_time()
        found = list(model.generate_all(mrs, method=_recording(model.methods()["faithful"], pools)))
        if apart:
            pools = _likeliest_first(model.methods()["paper"], [each.mr for each in found])
        record = {
            "model": model.describe(),
            "cpu_seconds": time.process_time() - started,
            "texts": [each.text for each in found],
            "drafts": pools,
            "first": [(pool or [each.text])[0] for pool, each in zip(pools, found, strict=True)],
            "flagged": [bool(each.errors or each.objections) for each in found],
            "missing": [each.missing for each in found],
            "plain": [each.plain for each in found],
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record), "utf-8")
    return json.loads(path.read_text("utf-8"))


def _recording(method: Method, pools: list[list[str]]) -> Method:
    def first_round(mrs: Sequence[MR]) -> Iterator[list[Proposal]]:
        for proposals in map(list, method.rounds[0](mrs)):
            pools.append([each.text for each in proposals])
            yield proposals

    return replace(method, rounds=[first_round, *method.rounds[1:]])


def _likeliest_first(method: Method, mrs: Sequence[MR]) -> list[list[str]]:
    pools = method.rounds[0](list(map(method.narrow, mrs)))
    return [[each.text for each in sorted(pool, key=lambda p: -p.score)] for pool in pools]


def _counts(found: Written) -> dict[str, Any]:
    texts = len(found["texts"])
    return {
        "texts": texts,
        "flagged": sum(found["flagged"]),
        "with_plain": sum(map(bool, found["plain"])),
        "cpu_seconds_a_text": found["cpu_seconds"] / texts,
    }
