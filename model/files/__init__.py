"""Data files, scenario files and their migrations."""
