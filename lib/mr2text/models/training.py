"""From a corpus to a model folder."""

from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mr2text.beyond.pretrained.lora import Tuning
from mr2text.data import InputError
from mr2text.data.errors import note, unknown
from mr2text.data.files import write_atomically
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import Source
from mr2text.neural.hardware import pick_device
from mr2text.neural.weights import training_record
from mr2text.seams.system import Names, listed
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.generator import Member
from mr2text.slug2slug.recipes import PROFILES, Recipe

from .card import FEW_ROWS, write_card
from .domains import DOMAIN_FILE, DomainLike
from .folder import AnyModel, Provenance, load, member_path, save_model
from .kinds import PLANNER, PRETRAINED, SYSTEMS, parts_for
from .own_corpus import Splits, read_splits, where_from
from .planner import PlannerModel
from .planner_training import REALISERS, train_planner
from .pretrained import DEFAULT_BASE, tune_into
from .replacing import claimed, keeps_edits, replacement
from .runs import run_path, train_runs
from .slug2slug import Model, with_forecast
from .trial import trial_items, untuned

Profile = str | Mapping[str, Recipe] | Tuning


def train(
    corpus: Source,
    out: str | Path,
    *,
    system: str | None = None,
    base: str | None = None,
    profile: Profile = "compact",
    domain: DomainLike | None = None,
    device: str = "auto",
    seed: int = 1,
    wordnet: bool = False,
    ignore: Names = (),
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> AnyModel:
    """Train a model into the folder `out`, and load it. The same call resumes a stopped one.

    `system` is Slug2Slug unless the corpus is of people. `profile` is a profile's name, a recipe
    for each member, or a `Tuning` of the pretrained `base`. Without a `domain`, your own corpus
    gets an induced one. The model never sees the columns that `ignore` names, then or later.
    """
    _check_options(system, base, profile, seed)
    device, folder = str(pick_device(device)), Path(out)
    options, ignored = FileOptions(mr_column, text_column, encoding), listed(ignore)
    with claimed(folder) as work:
        edited = keeps_edits(folder, domain)
        if system == PRETRAINED:
            tune_into(
                folder,
                work,
                corpus,
                base=base or DEFAULT_BASE,
                tuning=profile if isinstance(profile, Tuning) else None,
                domain=domain,
                wordnet=wordnet,
                device=device,
                seed=seed,
                provenance=Provenance(options, edited_domain=edited, ignored=ignored),
            )
            return load(folder)
        splits = read_splits(corpus, domain, wordnet, options, ignored)
        if isinstance(splits.train, list) and len(splits.train) + len(splits.dev) < FEW_ROWS:
            note("with so few rows, --system pretrained writes far better texts")
        systems = parts_for(splits.domain).systems
        if system and system not in systems:
            raise InputError(f"this domain's records need --system {systems[0]}")
        planned = (system or systems[0]) == PLANNER
        recipes = _seeded(_recipes(corpus, splits, profile, planned), seed)
        _reuse_members(folder, work, recipes)
        try:
            model, weights = _trained(corpus, splits, recipes, planned, work, device)
        except BrokenExecutor:
            raise ChildProcessError(
                "a training process was killed, most likely for want of memory; "
                "the same command resumes from its checkpoint"
            ) from None
        with replacement(folder) as draft:
            provenance = Provenance(options, splits.held_out_hash, edited, ignored)
            _finish(draft, model, weights, splits, where_from(corpus), provenance)
        return load(folder)


def _trained(
    corpus: Source,
    splits: Splits,
    recipes: Mapping[str, Recipe],
    planned: bool,
    work: Path,
    device: str,
) -> tuple[Model | PlannerModel, dict[str, Path]]:
    decoding = Decoding.suiting(recipes.values(), where_from(corpus))
    if planned:
        planners, weights = train_planner(*splits[:3], recipes, work, device)
        return PlannerModel(splits.domain, _members(weights), decoding, planners=planners), weights
    weights = train_runs(
        recipes, splits.domain, list(splits.train), splits.dev, work, device=device
    )
    model = Model(splits.domain, _members(weights), decoding)
    if where_from(corpus) in parts_for(splits.domain).forecast_corpora:
        model = with_forecast(model, splits.train, work)
    return model, weights


def _finish(
    folder: Path,
    model: Model | PlannerModel,
    weights: Mapping[str, Path],
    splits: Splits,
    corpus: str,
    provenance: Provenance,
) -> None:
    """Choose the model's decoding, and write it with its card."""
    parts = parts_for(splits.domain)
    planners = model.planners if isinstance(model, PlannerModel) else None
    model, tried = (untuned if planners else parts.tune)(model, trial_items(model, splits.dev))
    rows = list(splits.train) if parts.lists_unaligned else []
    write_card(folder, model, rows, tried, _notes(splits, bool(planners)))
    forecast = model.forecast if isinstance(model, Model) else None
    save_model(
        folder, weights, splits.domain, model.decoding, corpus, planners, provenance, forecast
    )


def _check_options(system: str | None, base: str | None, profile: Profile, seed: int) -> None:
    if system is not None and system not in SYSTEMS:
        raise unknown("system", system, SYSTEMS)
    if isinstance(profile, str) and profile not in PROFILES:
        raise unknown("profile", profile, PROFILES)
    if system != PRETRAINED and (base is not None or isinstance(profile, Tuning)):
        raise InputError("a base and its tuning are for --system pretrained")
    if system == PRETRAINED and profile != "compact" and not isinstance(profile, Tuning):
        raise InputError("a pretrained model has only the compact profile; --base sets its size")
    if not 0 <= seed < 2**32:
        raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")


def _recipes(
    corpus: Source, splits: Splits, profile: Profile, planned: bool
) -> Mapping[str, Recipe]:
    if isinstance(profile, Mapping):
        return profile
    if planned and profile != "compact":
        raise InputError("the planner has only the compact profile: its source gives no sizes")
    if planned:
        return REALISERS
    return parts_for(splits.domain).recipes(str(profile), where_from(corpus), splits.train)


def _seeded(recipes: Mapping[str, Recipe], seed: int) -> dict[str, Recipe]:
    shift = (seed - 1) * len(recipes)
    return {name: replace(recipe, seed=recipe.seed + shift) for name, recipe in recipes.items()}


def _members(weights: Mapping[str, Path]) -> dict[str, Member]:
    return {name: Member.load(path) for name, path in weights.items()}


def _notes(splits: Splits, planned: bool) -> list[str]:
    system = "a sentence planner and realiser" if planned else "a Slug2Slug ensemble"
    dev = "held out by MR" if splits.held_out else "from the corpus"
    return [
        f"System: {system}, trained by mr2text.",
        f"Domain: {splits.origin}. It is in `{DOMAIN_FILE}`.",
        f"Development set: {len(splits.dev)} rows, {dev}.",
    ]


def _reuse_members(folder: Path, work: Path, recipes: Mapping[str, Recipe]) -> None:
    for name in recipes:
        with suppress(InputError):  # a member that is already there is reused if it is the same
            path = member_path(folder, name)
            write_atomically(run_path(work, name, training_record(path)), path.read_bytes())
