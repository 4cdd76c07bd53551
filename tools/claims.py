"""Test the paper's claims on the stored results, and rewrite their table in a page of the docs."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import evidence
from evidence import more_in_100, over_seeds
from mr2text.data import data_file, read_examples
from mr2text.evaluation import bleu_gain
from mr2text.report import Results, published
from mr2text.seams.alignment import ERROR_KINDS
from verdicts import HEADER, Claim, Interval, row

MARGIN = 0.01  # of BLEU. The paper calls a gap of 0.004 competitive, and one of 0.012 wide.
TABLE = re.compile(r"^\| section \| claim \|.*\n(?:\|.*\n)*", re.MULTILINE)


class Stored:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def rows(self, name: str, profile: str = "compact") -> pd.DataFrame:
        return Results(self.folder, profile).measurement(name).table

    def texts(self, name: str, profile: str = "compact") -> list[str]:
        return Results(self.folder, profile).outputs(name)

    def table(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.folder / "tables" / f"{name}.csv", index_col=0)

    def lead(self, variant: str, score: str, *splits: str) -> pd.Series:
        """For each seed, a variant's score less the base recipe's, by the paper's method."""
        rows = self.rows("leads").query("method == 'paper'")
        means = rows[rows.split.isin(splits)].groupby(["variant", "seed"])[score].mean()
        return means[variant] - means["base"]


def _see(table: str, words: str) -> str:
    return f"[{words}](../results/tables/{table}.md)"


def _ends(rows: pd.DataFrame, name: str, scale: float = 1) -> dict[str, Interval]:
    named = ((name.format(**each), each) for each in rows.dropna(subset="low").to_dict("records"))
    return {label: (scale * each["low"], scale * each["high"]) for label, each in named}


def _data(stored: Stored) -> Iterator[Claim]:
    def gap(table: pd.DataFrame, *columns: str) -> Interval:
        worst = max((table[c] / table[f"{c} (paper)"] - 1).abs().max() for c in columns)
        return 100 * worst, 100 * worst

    yield Claim(
        "§2",
        "The corpora have these sizes and sentence counts",
        f"largest gap to {_see('table1', 'Table 1')} or {_see('table2', '2')}, in %",
        "at most 5",
        {
            "sizes": gap(stored.table("table1"), "E2E", "TV", "Laptop"),
            "sentences": gap(stored.table("table2"), "sentences"),
        },
        digits=1,
    )
    labels = pd.read_csv(stored.folder / "labels" / "rare_acts.csv").label
    wrong = sum(labels == "wrong")
    yield Claim(
        "§2.2",
        "The rare acts are easy to learn",
        "their test texts that are wrong, in % (model-labelled)",
        "at most 20",
        {f"{wrong} of {len(labels)}": evidence.wilson(wrong, len(labels))},
        digits=0,
    )


def _method(stored: Stored) -> Iterator[Claim]:
    ways = stored.rows("averaging")
    for how, system in {
        "if the members decode apart, as in the authors' code": "averaged apart, greedy",
        "if they share a beginning": "averaged, beam, reranked",
    }.items():
        yield Claim(
            "§3.2",
            f"Averaging log-probabilities does harm, {how}",
            _see("averaging", "BLEU less pooling's"),
            "below 0",
            _ends(ways[ways.system == system], "compact"),
        )
    noise = stored.rows("training_noise").iloc[0]
    share = 100 * (noise.missing + noise.wrong) / noise.slots
    yield Claim(
        "§3.3",
        "A noticeable share of slots are left out of the references, or wrong",
        "that share by our aligner, in %",
        "at least 5",
        {"training set": (share, share)},
        digits=1,
    )
    errors = evidence.slot_faults("dev", *ERROR_KINDS)
    kept, removed = (stored.texts(f"ablations/{name}") for name in ("unaligned-slots-kept", "cnn"))
    yield Claim(
        "§3.3",
        "Unaligned slots should be removed from training MRs",
        _see("ablations", "more errors in 100 slots if they are kept"),
        "above 0",
        {"compact": more_in_100(errors, kept, removed)},
        digits=2,
    )
    yield Claim(
        "§3.4",
        "Probability alone picks texts with slot errors",
        _see("table5", "more errors in 100 slots without the reranker"),
        "above 0",
        {
            size: more_in_100(
                errors,
                stored.texts("table5/ensemble-no-reranker", size),
                stored.texts("table5/ensemble", size),
            )
            for size in ("compact", "paper")
        },
        digits=2,
    )


def _preparing(stored: Stored) -> Iterator[Claim]:
    yield Claim(
        "§4.1",
        "Placeholders need features (but our relexicalising repairs articles)",
        _see("leads", "BLEU without them, less BLEU with them; three seeds"),
        "below 0",
        {s: over_seeds(list(stored.lead("plain", "bleu", s))) for s in ("dev", "held out")},
    )
    yield Claim(
        "§4.2",
        "Permuting slots does harm",
        _see("permutation", "gain in BLEU; three seeds"),
        "below 0",
        {"compact": over_seeds(list(stored.rows("permutation").gain.dropna()))},
    )
    pairs = stored.rows("expansion").pairs
    growth = pairs.iloc[-1] / pairs.iloc[0]
    yield Claim(
        "§4.2",
        "Splitting almost doubles the training set",
        "pairs after it, over pairs before",
        "at least 1.75",
        {"training set": (growth, growth)},
        digits=2,
    )


def _settings(stored: Stored) -> Iterator[Claim]:
    searches = stored.rows("search")
    yield Claim(
        "§5.1",
        "A beam of ten, and an exponent of 0.6, are best on E2E",
        _see("search", "BLEU of each other setting, less theirs"),
        "at most 0",
        _ends(searches[searches.system.str.startswith("width")], "{system}"),
    )
    yield Claim(
        "§5.1",
        "The best exponents are 0.9 on TV and 1.0 on Laptop",
        _see("exponents", "BLEU of each other exponent, less theirs"),
        "at most 0",
        _ends(stored.rows("exponents"), "{corpus} {exponent}"),
    )


def _e2e(stored: Stored) -> Iterator[Claim]:
    split = stored.rows("splitting").dropna(subset="gain")
    encoders = split.groupby(split.system.str.partition(",")[0], sort=False).gain
    yield Claim(
        "§5.2.1",
        "Both encoders clearly gain from splitting",
        _see("splitting", "gain in BLEU; three seeds"),
        f"at least {MARGIN}",
        {encoder: over_seeds(list(gains)) for encoder, gains in encoders},
    )
    sizes = [stored.rows("consistency", size).assign(size=size) for size in ("compact", "paper")]
    yield Claim(
        "§5.2.1",
        "The ensemble is more consistent across metrics than its members",
        _see("consistency", "a member's shortfall less the ensemble's, in %"),
        "above 0",
        _ends(pd.concat(sizes), "{size} {system}", 100),
        digits=2,
    )
    items = evidence.e2e_items("test")

    def submitted(system: str) -> list[str]:
        rows = read_examples(data_file(f"e2e-challenge/outputs/{system}.tsv"))
        texts = {each.mr: each.text for each in rows}
        return [texts[item.mr] for item in items]

    ours = {size: stored.texts("e2e_test_paper", size) for size in ("compact", "paper")}
    for who, systems in {"Slug2Slug": {"theirs": submitted("slug")}, "Ours": ours}.items():
        yield Claim(
            "§5.2.1",
            f"{who} is comparable to TGen",
            _see("table6", "BLEU less TGen's"),
            f"at least {-MARGIN}",
            {k: bleu_gain(items, texts, submitted("tgen"))[1:] for k, texts in systems.items()},
        )


def _people(stored: Stored) -> Iterator[Claim]:
    ranks = stored.rows("trueskill").set_index(["criterion", "kept", "system"])
    for says, criterion, kept, place in [
        ("It is first in quality, of the twenty rated together", "quality", "without tuda", 1),
        ("And with the later ratings of a twenty-first", "quality", "all", 1),
        ("It is second in naturalness, of the twenty", "naturalness", "without tuda", 2),
    ]:
        own = ranks.loc[criterion, kept, "slug"]
        found = {"theirs": (own.best_rank, own.worst_rank)}
        measure = _see(f"trueskill_{criterion}", "its rank")
        yield Claim("§5.2.2", says, measure, f"at most {place}", found, digits=0)
    cells = stored.table("metric_correlations").quality[["BLEU", "NIST", "METEOR", "ROUGE-L"]]
    ends = cells.str.extract(r"\((?P<low>\S+) to (?P<high>\S+)\)").astype(float)
    yield Claim(
        "§5.2.2",
        "Metrics are only a vague guide to people's ratings",
        _see("metric_correlations", "Spearman's ρ with quality"),
        "below 0.9",
        _ends(ends.reset_index(), "{metric}"),
        digits=2,
    )


def _selection(stored: Stored) -> Iterator[Claim]:
    whole, selected, hybrid = (
        stored.texts(f"table7/{name}") for name in ("conservative", "progressive", "hybrid")
    )
    missing = evidence.slot_faults("test", "missing")

    def claim(says: str, measure: str, needs: str, found: Interval) -> Claim:
        return Claim("§5.2.3", says, measure, needs, {"compact": found}, digits=2)

    yield claim(
        "Selection gives more complex sentences",
        "more sentences in 100 texts",
        "below 0",
        more_in_100(evidence.sentences, selected, whole),
    )
    yield claim(
        "It gives contrasts",
        'more texts in 100 with "but"',
        "above 0",
        more_in_100(evidence.contrasts, selected, whole),
    )
    yield claim(
        "The progressive ensemble drops more slots than the conservative",
        _see("table7", "more slots in 100 missing"),
        "above 0",
        more_in_100(missing, selected, whole),
    )
    yield claim(
        "The hybrid recovers them",
        _see("table7", "its missing slots in 100, less the progressive's"),
        "below 0",
        more_in_100(missing, hybrid, selected),
    )
    more = 100 * stored.lead("selected", "slot_error_rate", "dev", "held out")
    yield Claim(
        "§5.2.3",
        "A single network that learns from the selection makes more slot errors",
        _see("leads", "more errors in 100 slots; three seeds"),
        "above 0",
        {"compact": over_seeds(list(more))},
        digits=2,
    )
    yield Claim("§5.2.3", "The hybrid is the most natural", "it needs people to rate", "", {})
    yield Claim(
        "§6",
        "Selection makes the outputs more diverse",
        _see("table7_style", "more different trigrams"),
        "above 0",
        {"compact": evidence.more_trigrams(selected, whole)},
        digits=0,
    )


def _dialogue(stored: Stored) -> Iterator[Claim]:
    scores = stored.rows("table8_intervals").set_index(["corpus", "system"])
    baselines = published("table8").reset_index().query("system == 'SCLSTM'").set_index("corpus")
    for corpus, says, least in [
        ("tv", "is competitive with SCLSTM on TV", -MARGIN),
        ("laptop", "beats SCLSTM on Laptop by a wide margin", MARGIN),
    ]:
        for who, label, system in [
            ("Slug2Slug", "theirs", "authors' ensemble, rescored"),
            ("Ours", "compact", "ensemble"),
        ]:
            low, high = scores.loc[(corpus, system), ["low", "high"]] - baselines.bleu[corpus]
            measure = _see("table8", "BLEU less SCLSTM's published figure")
            yield Claim("§5.3", f"{who} {says}", measure, f"at least {least}", {label: (low, high)})
    gains, ensemble = stored.rows("ensemble_gains"), stored.texts("table8/laptop/ensemble")
    gains = gains[gains.corpus == "laptop"]
    yield Claim(
        "§5.3",
        "On Laptop, the ensemble has fewer errors than any member",
        _see("table8", "its ERR per item less each member's, in %"),
        "below 0",
        {
            name: more_in_100(
                evidence.laptop_errors, ensemble, stored.texts(f"table8/laptop/{name}")
            )
            for name in gains.over
        },
        digits=2,
    )
    yield Claim(
        "§5.3",
        "And better quality than any member",
        _see("ensemble_gains", "its BLEU less each member's"),
        "above 0",
        _ends(gains, "{over}"),
    )


def claims_table(results_dir: Path) -> str:
    parts = _data, _method, _preparing, _settings, _e2e, _people, _selection, _dialogue
    claims = [claim for part in parts for claim in part(Stored(results_dir))]
    return "\n".join([HEADER, *map(row, sorted(claims, key=lambda each: each.section)), ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results_dir", type=Path)
    parser.add_argument("page", type=Path)
    given = parser.parse_args()
    before, after = TABLE.split(given.page.read_text("utf-8"))
    given.page.write_text(before + claims_table(given.results_dir) + after, "utf-8")


if __name__ == "__main__":
    main()
