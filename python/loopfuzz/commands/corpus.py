"""loopfuzz corpus: adds the user's own IR to a corpus, and merges and prunes by coverage."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from loopfuzz.builds.installation import writable
from loopfuzz.builds.mlir import mlir_of
from loopfuzz.commands import options
from loopfuzz.corpus import entries, importing
from loopfuzz.corpus.entries import ANY
from loopfuzz.errors import UserError

_FOLDERS = (*options.TARGETS, ANY)


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help="add .mlir files and folders")
    add.add_argument("sources", nargs="+", type=Path, metavar="SOURCE",
                     help="a case, a lit test or other IR, or a folder of them")
    merges = "add the entries of other campaigns or corpora, except those that add no coverage"
    merge = actions.add_parser("merge", help=merges, description=merges)
    merge.add_argument("sources", nargs="+", type=Path, metavar="DIR",
                       help="a campaign's folder, or a corpus")
    prunes = "remove the entries that add no coverage"
    prune = actions.add_parser("prune", help=prunes, description=prunes)
    prune.add_argument("--edges-only", action="store_true",
                       help="keep just enough entries to cover every edge, which is about half as "
                            "many")
    for command, action in (add, _add), (merge, _merge), (prune, _prune):
        command.set_defaults(action=action)
        options.add_corpus(command)
    for command in merge, prune:
        options.add_jobs(command)


def _add(arguments: Namespace) -> None:
    tally = importing.add(arguments.sources, arguments.corpus)
    if not tally["added"] and not tally["present"]:
        raise UserError("found no IR to add")
    print(f"Added {tally['added']} entries to {arguments.corpus}; {tally['present']} were there "
          f"already, and {tally['skipped']} were skipped")


def _existing(folder: Path) -> Path:
    if not any((entries.locate(folder) / name).is_dir() for name in _FOLDERS):
        raise UserError(f"{folder} holds no corpus, which has folders such as {_FOLDERS[0]}/")
    return entries.locate(folder)


def _for_each(targets: Sequence[str], jobs: int, work: Callable[[str], str]) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        for account in pool.map(work, targets):
            print(account, flush=True)


def _merge(arguments: Namespace) -> None:
    sources = [_existing(source) for source in arguments.sources]
    _for_each(_FOLDERS, arguments.jobs,
              lambda target: entries.merge(arguments.corpus, sources, target))


def _prune(arguments: Namespace) -> None:
    if not mlir_of().is_instrumented:
        raise UserError(f"every entry would seem to add nothing on {mlir_of()}: prune with an "
                        "instrumented build")
    folder = _existing(arguments.corpus)
    _for_each(options.TARGETS, arguments.jobs,
              lambda target: entries.prune(folder, target, arguments.edges_only))


def run(arguments: Namespace) -> int:
    arguments.corpus = entries.locate(writable(arguments.corpus))
    arguments.action(arguments)
    return 0
