"""What every command does with its standard output and error, and with an unexpected exception."""

import os
import pty
import re
import subprocess

import pytest
from conftest import BIN, INPUTS, ROOT

from loopfuzz.console.terminal import as_command

CONTROLS = re.compile(rb"[\0-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")


@pytest.mark.parametrize("command, expect", [
    (["repro", INPUTS / "crash.mlir"], 1), (["repro", INPUTS / "crash.mlir", "--json"], 1),
    (["repro", INPUTS / "clean.mlir"], 0), (["repro", "absent.mlir"], 2), (["--help"], 0)])
def test_a_closed_pipe_changes_no_exit_code(command, expect):
    reader, writer = os.pipe()
    os.close(reader)
    for errors in subprocess.PIPE, writer:
        result = subprocess.run([BIN / "loopfuzz", *command], stdout=writer, stderr=errors)
        assert result.returncode == expect
        assert not re.search(rb"Exception|Traceback|Broken", result.stderr or b"")
    os.close(writer)


def test_output_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full:
        result = subprocess.run([BIN / "loopfuzz", "repro", INPUTS / "clean.mlir"], stdout=full,
                                stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "loopfuzz: No space left on device\n")


def test_an_unexpected_exception_is_no_finding(run):
    said = run("/usr/bin/python3", "-c", "from loopfuzz import cli\n"
               "from loopfuzz.cases import case_tool\n"
               "case_tool.generate = None\nraise SystemExit(cli.main())",
               "generate", "--out=unused", cwd=ROOT / "python", expect=2).stderr
    assert "internal error" in said and "TypeError" in said


def test_control_characters_are_spelled_out(tmp_path):
    case = tmp_path / os.fsdecode(b"\x1b[2J\xff.mlir")
    case.write_text((INPUTS / "miscompile.mlir").read_text().replace(
        "func.func @", 'func.func @"\\1B]0;title\\07\\0D\\C2\\9B', 1).replace("(%", '"(%', 1))
    for command, expect, spelled in [("promote", 2, rb"\x1B[2J\xFF.mlir"), ("repro", 1, rb"\x1B]0"),
                                     ("reduce", 0, rb"\x1B]0")]:
        result = subprocess.run([BIN / "loopfuzz", command, case], capture_output=True)
        said = result.stdout + result.stderr
        assert result.returncode == expect and not CONTROLS.search(said)
        assert spelled in said


def test_a_status_line_is_drawn_and_lets_no_escape_through():
    screen, terminal = pty.openpty()
    subprocess.run(["/usr/bin/python3", "-c", """
import sys
from loopfuzz.console import status, terminal
with terminal.guarded(), status.status_line(sys.stdout) as show:
    show("shown \\x1b[41m")
    status.say("said \\x1b[42m[/b]")
"""], stdout=terminal, stderr=terminal, cwd=ROOT / "python", env={"TERM": "xterm"}, check=True)
    os.close(terminal)
    drawn = b""
    with pytest.raises(OSError), open(screen, "rb", buffering=0) as reader:
        while True:
            drawn += reader.read(4096)
    assert b"\x1b[?25l" in drawn and not re.search(rb"\x1b\[4[12]m", drawn)
    assert rb"shown \x1B[41m" in drawn and rb"said \x1B[42m[/b]" in drawn


def test_a_printed_command_keeps_its_words():
    words = [b"a b", b"it's \\ \"$x\"\n", b"\x1b1 'and' \\n \xff\xc2\x85"]
    command = as_command(["printf", "%s/", *map(os.fsdecode, words)])
    assert not CONTROLS.search(command.encode())
    assert subprocess.check_output(["bash", "-c", command]) == b"/".join([*words, b""])
