"""A build of loopfuzz: which MLIR it runs, how it was compiled, and where it may write."""
