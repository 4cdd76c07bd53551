"""The `mr2text` command. Results go to standard output, and all else to standard error."""

import argparse
import io
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import mr2text

from .beyond.checking.chat import note_server_use
from .data import InputError
from .data.characters import printable
from .data.errors import NOTES
from .data.readers.columns import FileOptions

_MR_HELP = 'such as "name[The Heron], food[Italian]"'
_MODEL_HELP = "e2e, tv, laptop, wikiperson, a folder, hf:NAME or openai:NAME"
_DOMAIN_HELP = "e2e, tv, laptop, wikiperson, a model folder or a domain file"
_CORPUS_HELP = (
    "e2e, tv, laptop, wikiperson, wikiperson-spread, viggo, webnlg, sample, a file, "
    "or a folder of splits"
)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # "£" and "é" survive a redirection on Windows
    NOTES.addHandler(notes := _Notes())
    status = 0
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        status = arguments.run(arguments) or 0
        sys.stdout.flush()
    except BrokenPipeError:  # as in `mr2text generate ... | head`
        _discard_output()
    except (InputError, OSError) as error:
        _tell(str(error))
        return 2
    except UnicodeEncodeError:
        _tell("an argument is not valid UTF-8; check the terminal's encoding, or use --input")
        return 2
    except KeyboardInterrupt:
        _tell("stopped")
        return 130
    finally:
        note_server_use()
        NOTES.removeHandler(notes)
    return status


def _generate(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from .models.generating import Job, check_filling
    from .models.kinds import reports_plain

    if sum(map(bool, (arguments.mrs, arguments.input, arguments.split))) != 1:
        raise InputError("give MRs, or --input FILE, or --split NAME: one of the three")
    texts, out = 1 if arguments.texts is None else arguments.texts, arguments.out
    if out is not None:
        check_filling(out, arguments.input, texts)
    model = mr2text.load(
        arguments.model, device=arguments.device, instruction=arguments.instruction
    )
    job = Job(model, arguments.method, texts, arguments.ignore, _options(arguments))
    if arguments.input:
        written = job.filling(arguments.input, out) if out else job.of_table(arguments.input)
    elif arguments.split:
        written = job.of_split(arguments.model, arguments.split)
    else:
        written = job.of_mrs(_valid(arguments.mrs))
    show = _show if out else partial(print, flush=True)  # a table is filled, read or not
    with closing(written):  # so that a stopped run saves its table
        for item, result in written:
            record = result.to_json(texts=arguments.texts is not None)
            line = _as_json(record) if arguments.json else printable("\t".join(result.texts))
            with tqdm.external_write_mode():  # the bar makes way
                show(line)
                if result.errors or result.objections:
                    _tell(f"warning: {item}: {result.verdict}")
                elif result.from_domain_file:
                    _tell(f"note: {item} is a sentence from the domain file")
                elif result.plain and reports_plain(model):
                    _tell(f"note: {item} has a plain sentence for {', '.join(result.plain)}")


def _typed_pair(arguments: argparse.Namespace) -> list[str]:
    typed = [given for given in (arguments.mr, arguments.text) if given is not None]
    if len(typed) != (0 if arguments.input else 2):
        raise InputError("give an MR and a text, or --input FILE")
    return _valid(typed)


def _valid(typed: list[str]) -> list[str]:
    """Bytes that are no UTF-8 raise here, since what is printed would only spell them out."""
    return [each.encode().decode() for each in typed]


def _align(arguments: argparse.Namespace) -> None:
    typed = _typed_pair(arguments)
    if arguments.input:
        alignments = mr2text.align_all(
            arguments.domain, arguments.input, **_options(arguments)._asdict()
        )
    else:
        alignments = [mr2text.align(arguments.domain, *typed)]
    for alignment in alignments:
        if arguments.json:
            print(_as_json(alignment.to_json()))
            continue
        print(printable(alignment.verdict))
        for span in alignment.spans if typed else ():
            sign = "≠" if span.negated else "="
            said = alignment.text[span.start : span.end]
            print(printable(f"  {span.slot} {sign} {span.value}: {said!r}"))


def _check(arguments: argparse.Namespace) -> int:
    from .beyond.checking.check import summary
    from .beyond.checking.outcomes import check_out, write_outcomes
    from .models.checking import Checking

    how = {key: getattr(arguments, key) for key in ("judge", "domain", "device", "allow", "ignore")}
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    if typed := _typed_pair(arguments):
        if arguments.out:
            raise InputError("--out writes a table back, so it needs --input FILE")
        check = mr2text.check(*typed, **how)
        _show(_as_json(check.to_json()) if arguments.json else check.shown(colour))
        return int(not check.ok)
    checking, done = Checking(**how), []
    check_out(arguments.out, arguments.input)
    for each in checking.outcomes(checking.entries(arguments.input, _options(arguments))):
        done.append(each)
        if each.error:
            _tell(f"{each.entry.place}: {each.error}")
        shown = (
            each.check.shown(colour) if each.check else f"not judged: {printable(each.error, '')}"
        )
        _show(_as_json(each.to_json()) if arguments.json else f"{len(done)}. {shown}")
    if arguments.out:
        write_outcomes(arguments.out, arguments.input, done)
    total = summary([each.check for each in done if each.check], len(done))
    if arguments.json:
        print(total, file=sys.stderr)
    else:
        _show(total)
    return max(2 if not each.check else int(not each.check.ok) for each in done)


def _show(line: str) -> None:
    """If the reader has gone, as `head` does, the work goes on: the status must still be true."""
    from tqdm import tqdm

    try:
        with tqdm.external_write_mode():
            print(line, flush=True)
    except BrokenPipeError:
        _discard_output()


def _discard_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _score(arguments: argparse.Namespace) -> None:
    from .evaluation import RNNLG_SETTINGS

    result = mr2text.score(
        arguments.corpus,
        arguments.outputs,
        split=arguments.split,
        domain=arguments.domain,
        meteor=not arguments.no_meteor,
        against=arguments.against,
        partial=arguments.partial,
        cased=arguments.cased,
        **_options(arguments)._asdict(),
    )
    scores, covered, gain = result.to_json(), result.coverage, result.against
    if covered:
        _tell(f"note: scored {covered.scored} of the {covered.total} MRs")
    if arguments.json:
        asked = {"coverage": covered, "against": gain}
        more = {key: value._asdict() for key, value in asked.items() if value}
        print(_as_json(scores | more | {"settings": result.settings}))
        return
    absent = {
        "meteor": "skipped" if arguments.no_meteor else "needs Java and the meteor extra",
        "slot_error_rate": "needs --domain",
    }
    if per_item := scores.pop("per_item", None):
        _tell(f"table8 protocol, then per_item: {RNNLG_SETTINGS}")
        scores |= {f"per_item {metric}": value for metric, value in per_item.items()}
    width = max(map(len, scores)) + 1
    for metric, value in scores.items():
        print(f"{metric:{width}}{absent[metric] if value is None else format(value, '.4f')}")
    if gain:
        interval = f"95% interval {gain.low:+.4f} to {gain.high:+.4f}, paired bootstrap"
        print(f"{'bleu_gain':{width}}{gain.gain:+.4f} ({interval})")
    print(f"{'settings':{width}}{result.settings}")


def _train(arguments: argparse.Namespace) -> None:
    from .models.card import CARD_FILE

    keys = ("system", "base", "profile", "domain", "device", "seed", "wordnet", "ignore")
    given = {key: getattr(arguments, key) for key in (*keys, *FileOptions._fields)}
    mr2text.train(arguments.corpus, arguments.out, **given)
    print(
        "", printable(Path(arguments.out, CARD_FILE).read_text("utf-8")), sep="\n", file=sys.stderr
    )
    _tell(f"the model is in {arguments.out}")


def _fetch(arguments: argparse.Namespace) -> None:
    for path in mr2text.fetch(*arguments.corpora):
        print(path)


def _options(arguments: argparse.Namespace) -> FileOptions:
    return FileOptions(arguments.mr_column, arguments.text_column, arguments.encoding)


def _as_json(record: object) -> str:
    return printable(json.dumps(record, ensure_ascii=False))


def _tell(message: str) -> None:
    print(f"mr2text: {printable(message)}", file=sys.stderr)


class _Notes(logging.Handler):
    """Tells each of the library's notes once."""

    def __init__(self) -> None:
        super().__init__()
        self._told: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._told:
            self._told.add(message)
            _tell(message if message.startswith("warning:") else f"note: {message}")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="mr2text", description="Turn meaning representations (MRs) into text.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    generate = commands.add_parser("generate", help="write a text for each MR")
    generate.set_defaults(run=_generate)
    generate.add_argument("model", metavar="MODEL", help=_MODEL_HELP)
    generate.add_argument("mrs", metavar="MR", nargs="*", default=[], help=_MR_HELP)
    generate.add_argument("--input", metavar="FILE", help="a file of MRs; - is standard input")
    generate.add_argument("--split", metavar="NAME", help="train, dev or test of MODEL's corpus")
    generate.add_argument("--method", default="faithful", help="faithful (the default) or paper")
    generate.add_argument("--texts", metavar="N", type=int, help="up to N texts, tab-separated")
    generate.add_argument("--device", default="cpu", help="cpu (the default), cuda or auto")
    generate.add_argument("--json", action="store_true", help="one object a line, with errors")
    generate.add_argument("--out", metavar="FILE", help="the input with its empty texts filled in")
    generate.add_argument("--instruction", metavar="TEXT", help="a prompted model's tone or length")

    align = commands.add_parser("align", help="find missing, wrong, added and repeated slots")
    align.set_defaults(run=_align)
    align.add_argument("domain", metavar="DOMAIN", help=_DOMAIN_HELP)

    check = commands.add_parser("check", help="find what any text leaves out or makes up")
    check.set_defaults(run=_check)
    check.add_argument(
        "--judge", default="entailment", help="entailment (the default), words or openai:NAME"
    )
    listed: dict[str, Any] = {"action": "append", "default": []}
    check.add_argument(
        "--allow", metavar="WHAT", help="missing or opinion: list it, and pass", **listed
    )
    check.add_argument(
        "--ignore", metavar="COLUMN", help="a field that need not be stated", **listed
    )
    check.add_argument("--out", metavar="FILE", help="verdicts, as .xlsx, .csv, .jsonl or .html")
    check.add_argument("--domain", help=f"adds its rules: {_DOMAIN_HELP}")
    check.add_argument("--device", default="cpu", help="cpu (the default), cuda or auto")

    for judge in (align, check):
        judge.add_argument("mr", metavar="MR", nargs="?", help=_MR_HELP)
        judge.add_argument("text", metavar="TEXT", nargs="?")
        judge.add_argument("--input", metavar="FILE", help="MRs with texts; - is standard input")
        judge.add_argument("--json", action="store_true", help="one object a line")

    score = commands.add_parser("score", help="score outputs against a corpus's references")
    score.set_defaults(run=_score)
    score.add_argument("corpus", metavar="CORPUS", help=_CORPUS_HELP)
    score.add_argument("outputs", metavar="OUTPUTS", help="one text a line, or MRs with texts")
    score.add_argument("--split", metavar="NAME", default="test", help="test unless given")
    score.add_argument("--domain", help=f"for the slot error rate: {_DOMAIN_HELP}")
    score.add_argument("--against", metavar="OTHER", help="other outputs, for BLEU's difference")
    score.add_argument("--partial", action="store_true", help="only the MRs that have an output")
    score.add_argument("--cased", action="store_true", help="keep letter case in BLEU and NIST")
    score.add_argument("--no-meteor", action="store_true", help="skip the slowest metric")
    score.add_argument("--json", action="store_true", help="one object")

    train = commands.add_parser("train", help="train a model, or resume a stopped one")
    train.set_defaults(run=_train)
    train.add_argument("corpus", metavar="CORPUS", help=_CORPUS_HELP)
    train.add_argument("--out", metavar="DIR", required=True, help="the model's folder")
    train.add_argument(
        "--system",
        help="slug2slug (the default), pretrained (for a small table) or planner (for wikiperson)",
    )
    train.add_argument("--base", metavar="NAME", help="to tune: google/flan-t5-base unless given")
    train.add_argument("--profile", default="compact", help="compact (the default) or paper")
    train.add_argument("--domain", help=f"{_DOMAIN_HELP}; induced from the corpus unless given")
    train.add_argument("--wordnet", action="store_true", help="add synonyms to an induced domain")
    train.add_argument("--device", default="auto", help="cpu, cuda or auto (the default)")
    train.add_argument("--seed", metavar="N", type=int, default=1)

    for writer in (generate, train):
        writer.add_argument("--ignore", metavar="COLUMN", help="a column to leave unsaid", **listed)

    for reader in (generate, align, check, score, train):
        reader.add_argument("--mr-column", metavar="NAME", help="the column that holds the MRs")
        reader.add_argument("--text-column", metavar="NAME", help="the column that holds the texts")
        reader.add_argument("--encoding", metavar="NAME", help="of a file that is not Unicode")

    fetch = commands.add_parser("fetch", help="download corpora into the data folder")
    fetch.set_defaults(run=_fetch)
    fetch.add_argument("corpora", metavar="CORPUS", nargs="*", help="such as e2e; all if none")

    # Only a command's own parser lets options stand between its positional arguments.
    if argv and argv[0] in commands.choices:
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)
