"""loopfuzz corpus: adds the user's own IR to a corpus, and merges and prunes by coverage."""

import re
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from loopfuzz import cases, corpus, options
from loopfuzz.errors import UserError

_FOLDERS = (*options.TARGETS, corpus.ANY)


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help="add .mlir files and folders")
    add.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    merge = actions.add_parser("merge", help="add the entries of others that reach something new")
    merge.add_argument("sources", nargs="+", type=Path, metavar="DIR",
                       help="a campaign's folder, or a corpus")
    prune = actions.add_parser("prune", help="remove the entries that reach nothing of their own")
    prune.add_argument("--edges-only", action="store_true",
                       help="keep every edge, but not how often it is taken: about half the size")
    for command, action in (add, _add), (merge, _merge), (prune, _prune):
        command.set_defaults(action=action)
        options.add_corpus(command)
    for command in merge, prune:
        options.add_jobs(command)


def _split(sources: list[Path]) -> Iterator[tuple[str, str]]:
    """Yields the place and the text of each piece of IR."""
    for source in sources:
        for path in sorted(source.rglob("*.mlir")) if source.is_dir() else [source]:
            line = 1
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            for piece in re.split(r"^// -----.*$", text, flags=re.M):
                if re.search(r"^\s*[^/\s]", piece, re.M):
                    yield f"{path}:{line}", piece.strip() + "\n"
                line += piece.count("\n")


def _add(arguments: Namespace) -> None:
    catalog = cases.catalog()
    pieces = list(_split(arguments.sources))
    added = present = 0
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{number}.mlir") for number in range(len(pieces))]
        for file, (_, text) in zip(files, pieces):
            file.write_text(text[:corpus.MAX_BYTES], encoding="utf-8")
        # A pass that does next to nothing tells whether the IR can be read.
        readings = cases.check_files(files, "strip-debuginfo", quick=True)
        for (place, text), reading in zip(pieces, readings):
            too_large = len(text.encode()) > corpus.MAX_BYTES
            if too_large or reading.kind == "bad-input":
                reason = f"larger than {corpus.MAX_BYTES} bytes" if too_large else reading.detail
                print(f"Skipping {place}: {reason.splitlines()[0]}", file=sys.stderr)
                continue
            pipeline = "".join(re.findall(r"pipeline:(.*)", text)[-1:])
            targets = [catalog[word] for word in re.findall(r"[\w-]+", pipeline) if word in catalog]
            if corpus.store(arguments.corpus / (targets[-1] if targets else corpus.ANY), text):
                added += 1
            else:
                present += 1
    if added + present == 0:
        raise UserError("found no IR to add")
    print(f"Added {added} entries to {arguments.corpus}; {present} were there already, and "
          f"{len(pieces) - added - present} were skipped")


def _existing(folder: Path) -> Path:
    if not any((corpus.locate(folder) / name).is_dir() for name in _FOLDERS):
        raise UserError(f"{folder} holds no corpus, which has folders such as {_FOLDERS[0]}/")
    return corpus.locate(folder)


def _for_each(targets: Sequence[str], jobs: int, work: Callable[[str], str]) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        for account in pool.map(work, targets):
            print(account, flush=True)


def _merge(arguments: Namespace) -> None:
    sources = [_existing(source) for source in arguments.sources]
    _for_each(_FOLDERS, arguments.jobs,
              lambda target: corpus.merge(arguments.corpus, sources, target))


def _prune(arguments: Namespace) -> None:
    folder = _existing(arguments.corpus)
    _for_each(options.TARGETS, arguments.jobs,
              lambda target: corpus.prune(folder, target, arguments.edges_only))


def run(arguments: Namespace) -> int:
    arguments.corpus = corpus.locate(arguments.corpus)
    arguments.action(arguments)
    return 0
