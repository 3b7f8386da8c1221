"""Cases and their outcomes, through `loopfuzz-case`, which does all work on IR."""
