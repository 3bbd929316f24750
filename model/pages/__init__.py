"""Each page's analysis, words and part of the report."""
