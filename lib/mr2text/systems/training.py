"""From a corpus to a model folder."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..data import InputError, load_split
from ..data.corpus import CORPUS_DOMAINS, has_dev_split
from ..data.errors import unknown
from ..data.files import write_atomically
from ..neural.hardware import pick_device
from ..neural.weights import training_record
from ..prepare.pairs import check_examples
from ..text import load_domain
from ..text.domain_file import DomainLike
from .decoding import Decoding
from .folder import UNFINISHED, holds_model, load, member_path, save_model
from .model import Model
from .recipes import Recipe, members_of
from .runs import run_path, train_runs

SYSTEMS = ("slug2slug",)


def train(
    corpus: str | Path,
    out: str | Path,
    *,
    system: str = "slug2slug",
    profile: str | Mapping[str, Recipe] = "compact",
    domain: DomainLike | None = None,
    device: str = "auto",
    seed: int = 1,
) -> Model:
    """Train an ensemble into the folder `out`, and load it. The same call resumes a stopped one.

    `profile` is a profile's name, or a recipe for each member.
    """
    if system not in SYSTEMS:
        raise unknown("system", system, SYSTEMS)
    if not 0 <= seed < 2**32:
        raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")
    pick_device(device)
    members = members_of(profile, str(corpus)) if isinstance(profile, str) else profile
    recipes = {
        name: replace(recipe, seed=recipe.seed + (seed - 1) * len(members))
        for name, recipe in members.items()
    }
    folder = _own_folder(Path(out))
    examples = load_split(corpus, "train")
    named = isinstance(corpus, str) and corpus in CORPUS_DOMAINS
    if domain is None and not named:
        raise InputError(f"{corpus}: name its domain with --domain, as e2e or a domain file")
    loaded = load_domain(domain or CORPUS_DOMAINS[str(corpus)])
    examples = check_examples(loaded, examples)
    dev = check_examples(loaded, load_split(corpus, "dev") if has_dev_split(corpus) else [])

    work = folder / UNFINISHED
    work.mkdir(parents=True, exist_ok=True)
    for name in recipes:
        with suppress(InputError):  # a member that is already there is reused if it is the same
            path = member_path(folder, name)
            write_atomically(run_path(work, name, training_record(path)), path.read_bytes())
    weights = train_runs(recipes, loaded, examples, dev, work, device=device)
    decoding = Decoding.suiting(recipes.values(), str(corpus))
    save_model(folder, weights, loaded, decoding, str(corpus if named else Path(corpus).resolve()))
    shutil.rmtree(work)
    return load(folder)


def _own_folder(folder: Path) -> Path:
    if folder.exists():
        if not folder.is_dir():
            raise InputError(f"{folder} is a file; name a new or empty folder")
        if any(folder.iterdir()) and not holds_model(folder) and not (folder / UNFINISHED).exists():
            raise InputError(f"{folder} holds other files; name a new or empty folder")
    return folder
