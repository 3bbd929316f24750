"""Prints what the tests need, a line each, from pyproject.toml.

With `--lowest`, each package is pinned to the oldest version that the project allows.
"""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def at_lower_bound(requirement: str) -> str:
    bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if not bound:
        sys.exit(f"pyproject.toml: {requirement} has no lower bound to test")
    return f"{bound[1]}=={bound[2]}"


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    print(*(map(at_lower_bound, needed) if "--lowest" in sys.argv else needed), sep="\n")
