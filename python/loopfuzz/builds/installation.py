"""What an installed loopfuzz does in the user's own folders, since its own are read-only."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.console.status import say
from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, CACHE, INSTALLED, IS_CUSTOM, ROOT, USER_DATA, built, cache_key


def writable(path: Path) -> Path:
    """For a path in the installation, the same place in the user's copy of its folder."""
    if not INSTALLED or ROOT not in path.resolve().parents:
        return path
    folder, *rest = path.resolve().relative_to(ROOT).parts
    copy = USER_DATA / folder
    if not copy.exists():
        USER_DATA.mkdir(parents=True, exist_ok=True)
        # Whole or not at all, since every later command reads it in place of the original.
        with tempfile.TemporaryDirectory(dir=USER_DATA) as scratch:
            partial = Path(scratch, folder)
            shutil.copytree(ROOT / folder, partial, copy_function=shutil.copyfile)
            partial.rename(copy)
        say(f"Copied the installed {folder} to {copy}, which is the default from now on")
    return copy.joinpath(*rest)


def continue_in_full_build() -> None:
    """Runs this command anew in a build that can recompile MLIR. Returns if this is one."""
    if IS_CUSTOM:
        raise UserError("this recompiles MLIR's own passes, so it does not go with --fuzzer")
    if not INSTALLED or (BUILD / "build.ninja").exists():
        return
    # A package's files keep the times of their making, so ninja would not notice an upgrade.
    release = cache_key(ROOT, built("loopfuzz-case").stat().st_mtime_ns)
    build = CACHE.absolute() / f"build-{release}"
    build.mkdir(parents=True, exist_ok=True)
    with (build / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (build / "bin" / "loopfuzz-case").exists():
            say(f"Building MLIR's passes and loopfuzz in {CACHE}, once; that can take 10 "
                "minutes on 2 cores")
        # Every time: the cache may have been cleaned, or MLIR's packages upgraded.
        setup = subprocess.run([ROOT / "ci" / "setup.sh", "--mlir", mlir_of().choice],
                               stdin=subprocess.DEVNULL, stdout=sys.stderr,
                               env={**os.environ, "LOOPFUZZ_BUILD": str(build)})
        if setup.returncode != 0:
            raise UserError(f"could not set up {build}; the cause is above")
    os.execv(build / "bin" / "loopfuzz", sys.argv)
