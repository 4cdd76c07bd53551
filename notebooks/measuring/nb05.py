"""Notebook 5: what denoising, splitting and permuting do."""

from mr2text.data import group_by_mr, load_split
from mr2text.evaluation import SCORER_SETTINGS
from mr2text.models.experiments import outputs_of, runs_of, trained_model
from mr2text.report import Results, compare, data_hash
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.pairs import training_pairs


def expansion(results: Results, domain: Domain) -> None:
    """The size of E2E's training set after each step."""
    train, rows = load_split("e2e", "train"), []
    steps = {
        "as given": (False, False),
        "denoised": (True, False),
        "denoised and split": (True, True),
    }
    for step, (denoise, split) in steps.items():
        pairs = training_pairs(domain, train, denoise=denoise, split=split)
        sources, targets = zip(*pairs, strict=True)
        sizes = {"pairs": len(pairs), "inputs": len(set(sources)), "tokens": sum(map(len, targets))}
        rows.append({"training set": step, **sizes})
    results.save("expansion", rows, data_hash=data_hash(train))


def permutation(results: Results, domain: Domain, runs_dir: str, device: str) -> None:
    """Train one member with permuted slots and without, by three seeds, and score them on dev."""
    names: dict[str, str] = {}
    baselines = {}
    for seed in (1, 2, 3):
        fixed, permuted = f"one order, seed {seed}", f"five permutations, seed {seed}"
        names |= {fixed: f"cnn-unpermuted-seed{seed}", permuted: f"cnn-permuted-seed{seed}"}
        baselines[permuted] = fixed
    recipes = {name: runs_of(results.profile)["e2e"][name] for name in names.values()}
    model, dev = trained_model(recipes, runs_dir, device), load_split("e2e", "dev")
    items = group_by_mr(dev)
    mrs = [item.mr for item in items]
    outputs = {
        way: outputs_of(model.only(run), mrs, "paper", runs_dir) for way, run in names.items()
    }
    rows = compare(results, "permutation", items, outputs, baselines, domain)
    about = {"model": model.describe(), "data_hash": data_hash(dev)}
    results.save("permutation", rows, scorer=SCORER_SETTINGS, **about)
