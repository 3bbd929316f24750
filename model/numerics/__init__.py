"""Quadrature, cubature, special functions and root finding."""
