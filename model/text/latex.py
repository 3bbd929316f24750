"""LaTeX formulas as SVG. Typesetting is slow, so checking and drawing share one result."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from noisycoin.model.errors import InputError

INK = "currentColor"
"""Stands for the colour in the SVG."""
_SIZE = 17
_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)(?![a-z])")
_MOST_LAYOUTS = 10_000
"""Under a second's work."""


def _layouts(element: Element) -> int:
    """The typesetter lays a row out twice, so its work doubles with each level of nesting."""
    is_row = element.tag.endswith(("math", "mrow", "mphantom", "mtd"))
    return 1 + (1 + is_row) * sum(map(_layouts, element))


@lru_cache(maxsize=1024)
def typeset(latex: str, *, inline: bool) -> str:
    """The SVG for text of the normal size, with its baseline at y = 0, or an `InputError`."""
    import ziamath  # Loading its fonts would slow the start.

    written = f"`${latex[:60]}$`"
    if _MACRO.search(latex):
        raise InputError(f"{written}: a formula cannot define commands")
    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols.
    # The font's italic theta looks like ϑ, and \phi is ϕ. Axes and labels show θ and φ.
    latex = latex.replace("θ", r"\theta ").replace(r"\theta", r"{\mathrm{\theta}}")
    latex = r"\textstyle " * inline + latex.replace(r"\phi", r"\varphi")
    try:
        if _layouts(fromstring(ziamath.tex.tex2mml(latex))) > _MOST_LAYOUTS:
            raise InputError(f"{written} is nested too deeply to typeset")
        formula = ziamath.Latex(latex, size=_SIZE, color=INK)
        svg: str = formula.svg()
    except InputError:
        raise
    except Exception:  # The parser's errors have no common class, and most have no message.
        raise InputError(f"{written} is not a LaTeX formula that can be read") from None
    if unknown := re.search(r"\\[a-zA-Z]+", "".join(formula.mathml.itertext())):
        raise InputError(f"{written}: `{unknown[0]}` is not a known command")
    return svg
