"""The failing cases that the targets save, which wait in a campaign's folder for triage."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from loopfuzz.cases.outcome import FINDING_KINDS
from loopfuzz.files import write_whole

# Its first line is a comment with a JSON object, which gives the other fields of `Sample`.
_NAME = r"sample-[0-9a-f]{16}\.mlir"
# Release 0.2.0 put them in the name: the kind, the group and the milliseconds.
_RELEASED_NAME = rf"({'|'.join(FINDING_KINDS)}|internal)_([0-9a-f]+)_(\d+)_[0-9a-f]+\.mlir"
SAMPLE_NAME = f"({_NAME}|{_RELEASED_NAME})"


@dataclass(frozen=True)
class Sample:
    path: Path
    kind: str
    # Equal for the samples that look alike.
    group: str
    # When it was found, by the campaign's clock.
    seconds: float
    has_header: bool = True

    def read_case(self) -> str:
        text = self.path.read_text(errors="replace")
        return text.partition("\n")[2] if self.has_header else text

    def move(self, folder: Path, later_by: float) -> None:
        write_sample(folder, self.read_case(), self.kind, self.group, self.seconds + later_by)
        self.path.unlink()


def write_sample(folder: Path, case: str, kind: str, group: str, seconds: float) -> None:
    text = f"// {json.dumps({'kind': kind, 'group': group, 'seconds': seconds})}\n{case}"
    write_whole(folder / f"sample-{hashlib.sha256(text.encode()).hexdigest()[:16]}.mlir", text)


def _read(path: Path) -> Sample:
    if name := re.fullmatch(_RELEASED_NAME, path.name):
        return Sample(path, name[1], name[2], int(name[3]) / 1000, has_header=False)
    # One whose first line is damaged is still triaged, on its own.
    sample = Sample(path, "", path.name, 0, has_header=False)
    with suppress(ValueError, KeyError, TypeError), path.open("rb") as file:
        header = json.loads(file.readline().removeprefix(b"//"))
        sample = replace(sample, kind=header["kind"], group=header["group"],
                         seconds=round(header["seconds"], 3), has_header=True)
    return sample


def sample_files(campaign: Path) -> list[Path]:
    return [path for path in campaign.glob("samples/*") if re.fullmatch(SAMPLE_NAME, path.name)]


def samples_in(campaign: Path) -> list[Sample]:
    return list(map(_read, sample_files(campaign)))
