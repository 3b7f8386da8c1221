"""One module for each subcommand, with a function `run` that returns the exit code."""
