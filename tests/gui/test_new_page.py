"""The manual's recipe for a page, followed in a copy of the program."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from pypdf import PdfReader

ROOT = Path(__file__).parents[2]
IN_THE_WINDOW = """
from pathlib import Path

def test_it(user):
    user.press(f"Ctrl+{len(user.window.pages)}")
    assert user.window.tabs.tabText(user.window.tabs.currentIndex()) == "Fair coin"
    user.type("fair_coin.tosses", 3)
    assert user.sentence == "All heads come once in 8 runs."
    assert user.colour(user.card("heads").plot, "single") > 1000
    assert user.window.files.save_to(Path("saved.json"))
"""


@pytest.fixture
def copy(tmp_path):
    for name in ("gui", "model", "resources", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("main.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    recipe = manual.split("## Adding a page")[1].split("\n## ")[0]
    for code in map(dedent, re.findall(r"```python\n(.*?) *```", recipe, re.DOTALL)):
        if named := re.match(r"# (\S+\.py)\n", code):
            (tmp_path / named[1]).write_text(code, "utf-8")
        else:
            register(tmp_path / "model/blocks/scenario.py", code)
    return tmp_path


def register(path, field):
    text = path.read_text("utf-8")
    text = text.replace("from .fields", "from .fair_coin import FairCoin\nfrom .fields")
    path.write_text(text.replace("    items: ", f"    {field}    items: ", 1), "utf-8")


def test_a_page_made_by_the_recipe_works_in_the_window_the_report_and_exports(copy):
    def run(*words):
        done = subprocess.run(
            [sys.executable, *words], cwd=copy, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (copy / "tests/gui/test_fair_coin.py").write_text(IN_THE_WINDOW)
    run("-m", "pytest", "tests/gui/test_fair_coin.py")
    report = json.loads(run("main.py", "report", "saved.json", "--json"))
    assert report["fair_coin"] == {"chances": [1 / 8, 3 / 8, 3 / 8, 1 / 8]}
    run("main.py", "export", "saved.json", "--page", "fair-coin", "-o", "heads.csv")
    assert "0.375" in (copy / "heads.csv").read_text("utf-8")
    run("main.py", "export", "saved.json", "--report", "-o", "report.pdf")
    printed = " ".join(PdfReader(copy / "report.pdf").pages[0].extract_text().split())
    assert "Tosses are independent." in printed and "All heads come once in 8 runs." in printed
