"""Noisy Coin's mathematics and file formats. Nothing here imports Qt."""
