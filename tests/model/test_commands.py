"""`report` on data files, and `denoise`."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from mpmath import quad

import main
from noisycoin.model.files.tables.writing import csv_bytes


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("tosses.csv").write_text("id,side\n1,H\n2,T\n3,\n4,H\n")
    Path("items.csv").write_text("item,r\n007,1\n007,1\n=1+1,0\nZoë,1\nZoë,0\nZoë,\n", "utf-8")
    noise = {"false_positive": 0.2, "false_negative": 0.3}
    Path("lab.json").write_text(json.dumps({"prior": {"alpha": 2, "beta": 3}, "noise": noise}))

    def run(line):
        monkeypatch.setattr(sys, "argv", ["noisycoin", *line.split()])
        return main.main(), *capsys.readouterr()

    return run


def test_a_data_file_reports_as_its_scenario_does(run):
    scenario = json.loads(Path("lab.json").read_text())
    scenario["data"] = {"trials": 3, "successes": 2, "missing": 1, "readings": "101"}
    Path("same.json").write_text(json.dumps(scenario))
    code, out, _ = run("report tosses.csv same.json --scenario lab.json --json")
    from_data, from_scenario = map(json.loads, out.splitlines())
    assert code == 0
    assert [from_data["data"][key] for key in ("trials", "successes", "missing")] == [3, 2, 1]
    assert from_data.pop("rates_from")["specificity"] == "stated"
    assert from_data.pop("source")["columns"] == [2]
    assert from_data | {"file": "same.json"} == from_scenario


def test_the_text_says_how_the_file_was_read(run):
    _, out, _ = run("report tosses.csv --success T")
    for line in ("column “side”", "one: 1 (“T”)", "zero: 2 (“H”)", "missing: 1 (a blank)"):
        assert line in out


def test_a_bad_file_does_not_stop_the_good_ones(run):
    Path("bad.csv").write_text("r\n1\n0\nx\n")
    code, out, err = run("report bad.csv tosses.csv gone.csv --json")
    assert code == 2
    assert json.loads(out)["file"] == "tosses.csv"
    first, second = err.splitlines()
    assert first.startswith("noisycoin: bad.csv: column “r”: “x” (row 4)")
    assert second.startswith("noisycoin: gone.csv: cannot be read")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report tosses.csv --success H --missing h", "already counts as one"),
        ("report tosses.csv --encoding klingon", "--encoding"),
        ("report tosses.csv --separator ab", "--separator"),
        ("report tosses.csv --scenario gone.json", "gone.json"),
        ("report lab.json --column 2", "is a scenario"),
        ("denoise items.csv --item name -o out.csv", "no column “name”"),
        ("denoise items.csv --item item -o out.xlsx", "is CSV"),
        ("denoise items.csv --item item -o nowhere/out.csv", "cannot be written"),
    ],
)
def test_bad_flags_exit_with_one_message(run, line, message):
    code, out, err = run(line)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert message in err


def test_denoise_writes_each_items_chance(run):
    code, out, _ = run("denoise items.csv --item item -o out.csv --scenario lab.json")
    header, *rows = csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert code == 0
    assert "missing: 1" in out
    assert header == ["item", "readings", "successes", "p_true"]
    assert [row[:3] for row in rows] == [["007", "2", "2"], ["'=1+1", "1", "0"], ["Zoë", "2", "1"]]

    likelihoods = [(0.7**2, 0.2**2), (0.3, 0.8), (0.7 * 0.3, 0.2 * 0.8)]

    def mass(true_item):
        def density(rate):
            product = rate * (1 - rate) ** 2
            for item, (if_one, if_zero) in enumerate(likelihoods):
                product *= rate * if_one + (item != true_item) * (1 - rate) * if_zero
            return product

        return float(quad(density, [0, 1]))

    expected = [mass(item) / mass(None) for item in range(3)]
    assert [float(row[3]) for row in rows] == pytest.approx(expected, abs=1e-9)


def test_impossible_items_write_nothing(run):
    Path("exact.json").write_text('{"noise": {"false_positive": 0, "false_negative": 0}}')
    code, _, err = run("denoise items.csv --item item -o out.csv --scenario exact.json")
    assert code == 2
    assert "items.csv" in err
    assert "Zoë" in err
    assert not Path("out.csv").exists()


def test_denoise_never_overwrites_its_input(run):
    before = Path("items.csv").read_bytes()
    Path("link.csv").hardlink_to("items.csv")
    for output in ("./items.csv", "link.csv"):
        assert run(f"denoise items.csv --item item -o {output}")[0] == 2
    assert Path("items.csv").read_bytes() == before


def test_report_takes_items_and_never_loads_qt(run):
    words = [sys.executable, "-X", "importtime", main.__file__, "report", "items.csv"]
    done = subprocess.run([*words, "--item", "1", "--json"], capture_output=True, check=True)
    assert "items" in json.loads(done.stdout)
    assert b"noisycoin.model.files.tables" in done.stderr
    assert b"PySide6" not in done.stderr


def test_only_formulas_are_changed_in_a_csv():
    kept = ["007", "a-b", "-3", "-", "O'Neil", 'say "hi", twice', -0.1]
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1"]
    _, *rows = csv.reader(csv_bytes(["x"], zip(kept + formulas)).decode().splitlines())
    assert [row[0] for row in rows] == [*map(str, kept), *(f"'{text}" for text in formulas)]


@pytest.mark.parametrize("pairs", range(1, 9))
def test_denoise_calls_no_even_chance_likelier(run, pairs):
    rows = [f"{kind}{n},{bit}" for n in range(pairs) for kind, bit in ("a1", "b0", "c1", "c0")]
    Path("even.csv").write_text("\n".join(["item,r", *rows]))
    code, out, _ = run(
        "denoise even.csv --item item -o out.csv --sensitivity 0.8 --specificity 0.8"
    )
    assert code == 0
    assert f"Likelier to be 1 than 0: {pairs} of {3 * pairs}." in out
