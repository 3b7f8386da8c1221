"""Findings as lit tests: reading, writing and running them."""
