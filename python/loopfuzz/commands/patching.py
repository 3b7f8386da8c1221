"""What `--patch` does in the commands that run on a patched build."""

from loopfuzz.builds import installation
from loopfuzz.cases.case_tool import Build
from loopfuzz.commands.options import count_cores
from loopfuzz.errors import UserError
from loopfuzz.files import is_pipe

# The imports in the functions are slow, and most runs have no patch.


def refuse_unreadable(file: str) -> None:
    """A wrong file must not cost an installation its build. A pipe can be read only after that."""
    from loopfuzz.patches.patch import read_patch_file

    if not is_pipe(file):
        read_patch_file(file)


def read_patch(file: str, other_input: str = "") -> bytes:
    """In an installation the command starts anew here, so nothing may have read a pipe yet."""
    from loopfuzz.patches.patch import read_patch_file

    if file == other_input == "-":
        raise UserError("the input and the patch cannot both be standard input")
    refuse_unreadable(file)
    installation.continue_in_full_build()
    return read_patch_file(file)


def build_patched(patch: bytes, jobs: int = count_cores()) -> Build:
    from loopfuzz.patches.cached_builds import build_with

    return build_with(patch, jobs)
