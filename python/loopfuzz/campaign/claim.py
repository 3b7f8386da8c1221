"""Makes a folder a campaign's own, unless that would put a user's files at risk."""

import os
import re
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.files import write_whole

# A campaign replaces and removes files in these. Elsewhere it goes by names that only it gives.
_OWN_FOLDERS = "tests", "findings", "logs", "shards"

_LIT_CONFIG = Path(__file__).with_name("lit.cfg").read_bytes()
# Until 0.2.0 it held the paths of one checkout.
_EARLIER_LIT_CONFIG = re.compile(
    rb"import os\nimport sys\n\n"
    rb"""os\.environ\.setdefault\("LOOPFUZZ_BUILD", ['"].*['"]\)\n"""
    rb"""sys\.path\.insert\(0, ['"].*['"]\)\n\n"""
    rb'from loopfuzz\.lit_suite import configure\n\nconfigure\(config, "campaign"\)\n')


def _is_own(config: Path) -> bool:
    text = config.read_bytes().replace(b"\r\n", b"\n") if config.is_file() else b""
    return text == _LIT_CONFIG or bool(_EARLIER_LIT_CONFIG.fullmatch(text))


def refuse_foreign_folder(folder: Path) -> None:
    """For a folder with no summary. A campaign that was killed at once has only its lit suite."""
    if _is_own(folder / "tests" / "lit.cfg.py"):
        return
    for name in _OWN_FOLDERS:
        for path in sorted((folder / name).glob("[!.]*")):
            raise UserError(f"{folder} is not a campaign's folder, and a campaign needs {name}/ "
                            f"for itself, where {path} is: give another --out")


def renew_lit_config(folder: Path) -> None:
    config = folder / "tests" / "lit.cfg.py"
    if not os.path.lexists(config) or (_is_own(config) and not config.is_symlink()):
        write_whole(config, _LIT_CONFIG)
