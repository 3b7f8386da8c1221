"""loopfuzz promote: makes regressions of findings, so that campaigns know them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from loopfuzz.builds.installation import writable
from loopfuzz.campaign.folder import Summary
from loopfuzz.cases.base import fails_on_built_in
from loopfuzz.commands import options
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole
from loopfuzz.regressions.known import Known, Regression, read_known
from loopfuzz.regressions.writing import add_directives, open_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE",
                        help="a finding's test, or a campaign's folder for all its new findings")
    naming = parser.add_mutually_exclusive_group()
    naming.add_argument("--name", help="the regression's name (default: the test's)")
    naming.add_argument("--same-as", type=Path, metavar="REGRESSION",
                        help="add the signatures to this regression, whose root cause they share")
    options.add_regressions(parser)


def _read_tests(source: Path) -> list[Regression]:
    if source.is_dir():
        return [test for finding in Summary.read(source).findings
                for test in _read_tests(source / finding["test"])]
    test = Regression.read(source)
    if not test.open_signatures:
        raise UserError(f"{source} has no '// OPEN:' line: make a test of it with "
                        "`loopfuzz reduce`, or give a campaign's folder")
    return [test]


def _fails_only_on_tool(test: Regression) -> bool:
    return test.needs_tool and not fails_on_built_in(
        test.path.read_text(encoding="utf-8-sig", errors="replace"),
        test.open_signatures[0].partition(":")[0])


def _is_known(test: Regression, only_on_tool: bool, known: Known) -> bool:
    matches = (known.match(line, fails_on_built_in=not only_on_tool, is_on_tool=test.needs_tool)
               for line in test.open_signatures)
    return all(match and match.is_known for match in matches)


def _is_grouped_by_pass(folder: Path) -> bool:
    return any(test.parent.name == Regression.read(test).pass_name
               for test in folder.glob("*/*.mlir"))


def _find(path: Path) -> Path:
    """A regression may be named without its pass's folder. Gives `path` if there is none."""
    grouped = (folder / path.name for folder in sorted(path.parent.glob("*/")))
    return next((test for test in [path, *grouped] if test.exists()), path)


def _choose_path(folder: Path, name: str, test: Regression) -> Path:
    """A flat folder stays flat, since its owner's scripts may expect the tests there."""
    # Reports show only a regression's name, so no two passes may share one.
    if (taken := _find(folder / name)).exists():
        raise UserError(f"{taken} exists: choose another --name, or use --same-as")
    return folder / test.pass_name / name if _is_grouped_by_pass(folder) else folder / name


def run(arguments: Namespace) -> int:
    arguments.regressions = writable(arguments.regressions)
    known = read_known(arguments.regressions)
    tests = [test for source in arguments.sources for test in _read_tests(source)]
    if arguments.name and len(tests) != 1:
        raise UserError(f"--name names one regression, but there are {len(tests)} findings")

    for test in tests:
        if test.needs_patch:
            print(f"{test.path}: left out, since it fails only with its campaign's patch")
            continue
        only_on_tool = _fails_only_on_tool(test)
        if _is_known(test, only_on_tool, known):
            print(f"{test.path}: already known as {known[test.open_signatures[0]].path}")
            continue
        if arguments.same_as:
            destination = _find(writable(arguments.same_as))
            if only_on_tool and not Regression.read(destination).needs_tool:
                raise UserError(f"{test.path} fails only on its tool, so it is not the fault of "
                                f"{destination}: promote it without --same-as")
            listed = Regression.read(destination).open_signatures if only_on_tool else known
            signatures = [new for new in test.renew_signatures() if new not in listed]
            write_whole(destination,
                        add_directives(destination.read_bytes(), map(open_line, signatures)))
        else:
            name = Path(arguments.name or test.path).name.removesuffix(".mlir")
            destination = _choose_path(arguments.regressions, f"{name}.mlir", test)
            write_whole(destination, test.path.read_bytes())
        known.add(Regression.read(destination))
        print(f"{test.path} -> {destination}")
    return 0
