"""The scripts and CMake files that choose an MLIR, as far as they go without compiling it."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import BIN, ROOT, on_debians_mlir, with_source

SETTINGS = (BIN.parent / "CMakeCache.txt").read_text()
OBJECTS = re.search(r"@(\S+)/objects.rsp", (BIN.parent / "build.ninja").read_text())[1]


def setting(name):
    return re.search(f"^{name}:\\w+=(.*)", SETTINGS, re.M)[1]


@pytest.fixture
def llvm_build(tmp_path):
    """The files of a build folder that are looked at before anything is compiled."""
    def make(settings="", major=24, leave_out=""):
        files = {
            "src/mlir/lib/IR/Operation.cpp": "", "src/mlir/include/a.h": "",
            "src/llvm/lib/a.cpp": "", "src/llvm/include/a.h": "",
            "my build/CMakeCache.txt": f"CMAKE_CACHEFILE_DIR:INTERNAL={tmp_path}/my build\n"
                                       "LLVM_EXTERNAL_MLIR_SOURCE_DIR:PATH="
                                       f"{tmp_path}/src/llvm/../mlir\n{settings}\n",
            "my build/lib/cmake/llvm/LLVMConfig.cmake": f"set(LLVM_VERSION_MAJOR {major})\n",
            "my build/lib/cmake/mlir/MLIRConfig.cmake": "", "my build/bin/mlir-tblgen": "",
            "my build/bin/mlir-opt": ""}
        for name, text in files.items():
            if Path(name).name != leave_out:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text)
                (tmp_path / name).chmod(0o755)
        return tmp_path / "my build"
    return make


@pytest.mark.parametrize("options, cause", [
    ({"leave_out": "CMakeCache.txt"}, "not a build folder"),
    ({"leave_out": "MLIRConfig.cmake"}, "LLVM_ENABLE_PROJECTS=mlir"),
    ({"leave_out": "Operation.cpp"}, "is gone"), ({"leave_out": "mlir-opt"}, "not built"),
    ({"major": 21}, "as --opt"), ({"settings": "LLVM_ENABLE_LIBCXX:BOOL=ON"}, "libc++"),
    ({"settings": "CMAKE_CXX_FLAGS:STRING=-g -stdlib=libc++"}, "libc++"),
    ({"settings": "LLVM_USE_SANITIZER:STRING=Thread"}, "Thread"),
    ({"settings": "LLVM_ENABLE_LTO:STRING=Thin"}, "LTO")])
def test_a_build_that_cannot_work_is_refused_at_once(run, llvm_build, tmp_path, options, cause):
    said = run(ROOT / "ci/setup.sh", "--mlir", llvm_build(**options), expect=2,
               env={**os.environ, "LOOPFUZZ_BUILD": str(tmp_path / "out")}).stderr
    assert cause in said and not (tmp_path / "out").exists()


def test_a_build_has_to_be_as_new_as_its_source(run, llvm_build, tmp_path):
    build = llvm_build("LLVM_ENABLE_LTO:STRING=OFF\nLLVM_USE_SANITIZER:STRING=Address;Undefined")
    source, check = tmp_path / "src/mlir/lib/IR/Operation.cpp", ROOT / "ci/check-llvm-build.sh"
    (build / "build.ninja").write_text(
        f"rule touch\n  command = touch $out\nbuild bin/mlir-opt: touch {source}\n"
        "build mlir-opt: phony bin/mlir-opt\n")
    run("ninja", "-C", build)
    assert run(check, build).stdout == f"{tmp_path}/src\n"
    later = (build / "bin/mlir-opt").stat().st_mtime + 5
    os.utime(tmp_path / "src/mlir/include/a.h", (later, later))
    run(check, build)
    os.utime(source, (later, later))
    assert "older than its source" in run(check, build, expect=2).stderr


@pytest.mark.parametrize("choice, cause", [("19", "too old"), ("mian", "not 'mian'")])
def test_a_wrong_version_is_refused(run, choice, cause):
    assert cause in run(ROOT / "ci/fuzz.sh", "--mlir", choice, expect=2).stderr


def configure(run, folder, source, **options):
    return run("cmake", "-G", "Ninja", "-S", ROOT, "-B", folder / "build", "-DCMAKE_CXX_FLAGS=",
               f"-DLOOPFUZZ_CACHE={folder}", f"-DLOOPFUZZ_LLVM_SRC={source}",
               *(f"-D{name}={setting(name)}" for name in (
                   "CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "MLIR_DIR")), **options)


@on_debians_mlir
def test_the_environments_flags_stay_out_of_the_cache(run, tmp_path):
    configure(run, tmp_path, setting("LOOPFUZZ_LLVM_SRC"),
              env={**os.environ, "CXXFLAGS": "-stdlib=libc++", "CMAKE_BUILD_TYPE": "Release"})
    [commands] = tmp_path.glob("mlir-*/build/compile_commands.json")
    assert json.loads(commands.read_text())
    assert not re.search("libc\\+\\+|-DNDEBUG", commands.read_text())


@on_debians_mlir
def test_a_source_that_has_moved_is_named(run, tmp_path):
    shutil.copytree(Path(setting("LOOPFUZZ_LLVM_SRC"), "mlir/lib"), tmp_path / "source/mlir/lib",
                    copy_function=os.symlink, ignore=shutil.ignore_patterns("EliminateBarriers.*"))
    said = configure(run, tmp_path, tmp_path / "source", expect=1).stderr
    assert "No source matches" in said and "EliminateBarriers.cpp" in said


@with_source
def test_a_finished_build_has_nothing_left_to_compile(run):
    assert "no work to do" in run("ninja", "-C", OBJECTS, "-nf", f"{OBJECTS}/build.ninja").stdout


@on_debians_mlir
def test_the_cache_key_covers_every_package_whose_headers_are_compiled(run):
    headers = re.findall(r"^ +(/usr/\S+)", run("ninja", "-C", OBJECTS, "-t", "deps").stdout, re.M)
    owners = run("dpkg-query", "--search", *set(map(os.path.realpath, set(headers)))).stdout
    packages = set(re.findall(r"^([^:]+):", owners, re.M))
    script = ROOT / "ci/cache-key.sh"
    assert "libc6-dev" in packages and packages <= set(re.split(r"[\s()]", script.read_text()))
    assert re.fullmatch(r"[0-9a-f]{16}\n", run(script).stdout)


def test_a_cached_build_of_llvm_follows_its_commit_by_what_changed(run, tmp_path):
    checkout, log = tmp_path / "checkout", tmp_path / "log"
    (checkout / "llvm").mkdir(parents=True)
    (checkout / "llvm/CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.20)
        project(LLVM NONE)
        foreach(name mlir-opt mlir-tblgen mlir-runner)
          add_custom_command(OUTPUT ${{name}}.out DEPENDS ${{name}}.in
            COMMAND cat ${{CMAKE_SOURCE_DIR}}/${{name}}.in | tee -a {log} > ${{name}}.out)
          add_custom_target(${{name}} DEPENDS ${{name}}.out)
        endforeach()""")
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@localhost",
           "-c", "commit.gpgsign=false"]
    run(*git, "init")
    for texts in ("a", "b", "c"), ("d", "b", "c"):
        for name, text in zip(("opt", "tblgen", "runner"), texts):
            (checkout / f"llvm/mlir-{name}.in").write_text(text)
        run(*git, "add", ".")
        run(*git, "commit", "-m", "Change the files")
    for commit in "HEAD^", "HEAD":
        run(ROOT / "ci/build-llvm.sh", checkout, commit,
            env={**os.environ, "LOOPFUZZ_CACHE": str(tmp_path / "cache")})
        # As a CI service restores it.
        shutil.copytree(shutil.move(tmp_path / "cache", tmp_path / commit), tmp_path / "cache")
    assert sorted(log.read_text()) == list("abcd") and not run(*git, "status", "-s").stdout
