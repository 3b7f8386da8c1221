"""One module for each subcommand: `add_arguments`, and `run`, which returns the exit code.

options.py holds the options that they share.
"""
