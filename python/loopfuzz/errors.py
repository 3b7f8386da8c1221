"""The one kind of error that users see, and the words for a program that failed."""

import signal


class UserError(Exception):
    """The command cannot do its job. The message names the cause; the exit code is 2."""


def describe_failure(program: str, status: int, log: str) -> str:
    """Why one of the project's programs ended as it did. `log` is its standard error."""
    if "ulimit -v" in log:
        return (f"{program} cannot start under a limit on address space, such as `ulimit -v`: "
                "AddressSanitizer reserves 16 TB of it, though it uses little. Lift that limit, "
                "and cap memory with a cgroup")
    if status == -signal.SIGKILL:
        return f"{program} was killed by SIGKILL, by hand or because memory ran out"
    ending = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"status {status}"
    return "\n".join([f"{program} stopped with {ending}", *log.strip().splitlines()[-5:]])
