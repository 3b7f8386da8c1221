"""The loopfuzz command."""
