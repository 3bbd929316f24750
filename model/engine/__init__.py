"""Exact distributions on [0, 1], by quadrature over the logit."""
