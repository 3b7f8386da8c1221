"""Runs what an issue report holds, on one or more versions of MLIR."""
