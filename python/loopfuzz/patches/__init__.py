"""Changes to MLIR: reading them, and building loopfuzz with them."""
