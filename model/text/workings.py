"""Arithmetic written out, beside a formula."""

from . import formatting


def operand(text: str) -> str:
    """A number's text, bracketed where it reads "1 − …" and so would bind wrongly."""
    return f"({text})" if " " in text else text


def product(*texts: str) -> str:
    return " × ".join(map(operand, texts))


def squared(value: float) -> str:
    text = formatting.compact(value)
    return f"({text})²" if "e" in text else f"{text}²"
