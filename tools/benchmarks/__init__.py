"""Measures the figures of `docs/figures.md`."""
