"""The gate: does a change make MLIR worse?"""
