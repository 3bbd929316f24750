"""Prevalence: the fresh-bits model in the words of a survey."""
