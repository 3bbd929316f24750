"""Numbers as words, and words as numbers."""
