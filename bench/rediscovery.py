#!/usr/bin/python3
"""Says which faults in a folder of cases the given campaigns found by themselves."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "python"))

from loopfuzz.campaign.folder import Finding, Summary  # noqa: E402
from loopfuzz.errors import UserError  # noqa: E402
from loopfuzz.regressions.known import read_known  # noqa: E402


def sign(loopfuzz: Path, case: Path) -> str | None:
    """The signature of the case's finding, if it has one."""
    result = subprocess.run([loopfuzz, "repro", "--json", case], capture_output=True, text=True)
    if result.returncode not in (0, 1):
        raise UserError(f"{case}: {result.stderr.strip()}")
    signature: str | None = json.loads(result.stdout)["signature"]
    return signature


def find_earliest(signatures: list[str], findings: list[Finding]) -> Finding | None:
    alike = [finding for finding in findings if finding["signature"] in signatures]
    return min(alike, key=lambda finding: finding["first_seen_seconds"]) if alike else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="a folder; cases without a finding are left out")
    parser.add_argument("campaigns", type=Path, nargs="+", metavar="campaign")
    parser.add_argument("--regressions", type=Path, default=ROOT / "regressions",
                        help="whose OPEN lines group signatures into root causes")
    parser.add_argument("--loopfuzz", type=Path, default=ROOT / "build" / "bin" / "loopfuzz")
    arguments = parser.parse_args()

    findings = [f for folder in arguments.campaigns for f in Summary.read(folder).findings]
    known = read_known(arguments.regressions)
    faults = found = 0
    for case in sorted(arguments.cases.rglob("*.mlir")):
        if not (signature := sign(arguments.loopfuzz, case)):
            continue
        how, finding = "same signature", find_earliest([signature], findings)
        if not finding and signature in known:
            regression = known[signature]
            how = f"same regression, {regression.path.stem}"
            finding = find_earliest(regression.renew_signatures() + regression.former_signatures,
                                    findings)
        faults += 1
        found += finding is not None
        status = f"found at {finding['first_seen_seconds']:.0f} s, {how}" if finding else "MISSED"
        print(f"{case.relative_to(arguments.cases)}: {status}\n    {signature}", flush=True)
    if not faults:
        raise UserError(f"no case in {arguments.cases} has a finding")
    print(f"{found} of {faults} faults found ({found / faults:.0%})")


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(f"rediscovery: {error}")
