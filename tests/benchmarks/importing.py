"""A million rows, against a bare pass by the csv module: `python -m tests.benchmarks.importing`."""

import csv
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import read_data_file

ITEMS = Choices(as_items=True, named={"item": "1"})
# A header, a row from its number and reading, and the choices.
FILES = {
    "one column": ("toss", lambda n, bit: f"{bit}", Choices()),
    "two columns": ("id,toss", lambda n, bit: f"{n},{bit}", Choices()),
    "words and blanks": (
        "sample;mass;result",
        lambda n, bit: f"S{n};{n % 97},5;{('Negative', 'Positive')[bit] if n % 20 else ''}",
        Choices(),
    ),
    "ten columns, quoted": (
        "id,name,a,b,c,d,e,f,note,result",
        lambda n, bit: f'{n},"Zoë, {n % 999}",{f"{n % 89}.25," * 6}seen on day {n % 365},{bit}',
        Choices(),
    ),
    "100,000 items, long": (
        "item,rater,label",
        lambda n, bit: f"q{n // 10},w{n % 4999},{bit}",
        ITEMS,
    ),
}


def bare_pass(path, separator):
    with path.open(newline="", encoding="utf-8") as file:
        for _ in csv.reader(file, delimiter=separator):
            pass


def best_seconds(*works):
    """Takes turns, so that a busy spell slows them alike."""
    times = [[] for _ in works]
    for _ in range(5):
        for work, taken in zip(works, times, strict=True):
            start = time.process_time()
            work()
            taken.append(time.process_time() - start)
    return map(min, times)


def peak_megabytes(path, choices):
    """Of a fresh process that reads the file. Linux only."""
    code = (
        "import re, tests; from noisycoin.model.files.tables.importing import *;"
        f"read_data_file(Path({str(path)!r}), {choices!r});"
        r"print(re.search(r'VmHWM:\s*(\d+)', Path('/proc/self/status').read_text())[1])"
    )
    return int(subprocess.check_output([sys.executable, "-c", code])) / 1000


def main():
    bits = random.Random(1).choices((0, 1), k=10**6)
    print(f"{'file':22}{'rows':>10}{'MB':>6}{'bare s':>8}{'ours s':>8}{'ratio':>7}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for name, rows in [*((name, 10**6) for name in FILES), ("two columns", 250_000)]:
            header, row, choices = FILES[name]
            with path.open("w", encoding="utf-8") as file:
                file.write(f"{header}\n")
                file.writelines(f"{row(n, bit)}\n" for n, bit in enumerate(bits[:rows]))
            bare, ours = best_seconds(
                partial(bare_pass, path, ";" if ";" in header else ","),
                partial(read_data_file, path, choices),
            )
            print(
                f"{name:22}{rows:10,}{path.stat().st_size / 1e6:6.0f}{bare:8.3f}{ours:8.3f}"
                f"{ours / bare:7.2f}{peak_megabytes(path, choices):9.0f}"
            )


if __name__ == "__main__":
    main()
