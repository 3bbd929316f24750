"""Real processes that are stopped, or that cannot write."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from noisycoin.model.files.disk import write_bytes

ROOT = Path(__file__).parents[1]
HAS_SIGNALS = os.name == "posix"

SLOW_SAVE = """
import os, sys, tests
from pathlib import Path
from noisycoin.model.files.disk import write_bytes
os.fsync = lambda _: (print("saving", flush=True), sys.stdin.readline())
write_bytes(Path(sys.argv[1]), b"theirs")
"""
PAUSED = """
import os, runpy, sys, time
def pause(*_):
    print("paused", flush=True)
    # One blocking call would never run the handler of a signal that came just before it.
    for _ in range(3000):
        time.sleep(0.02)
place = sys.argv.pop(1)
if place == "saving":
    os.fsync = pause
else:
    sys.addaudithook(lambda event, words: event == "import" and words[0] == place and pause())
runpy.run_path("main.py", run_name="__main__")
"""


def start(script, *words):
    """Returns once the script has reached the place where it waits."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen(
        [sys.executable, "-c", script, *words],
        cwd=ROOT,
        text=True,
        # A shell's background job would inherit an ignored Ctrl+C.
        preexec_fn=(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) if HAS_SIGNALS else None,
        **pipes,
    )
    assert process.stdout.readline(), process.stderr.read()
    return process


def names(folder):
    return sorted(each.name for each in folder.iterdir())


def test_the_next_save_clears_up_after_a_killed_one(tmp_path):
    (tmp_path / "a.json").write_text("old")
    (tmp_path / "download.part").write_text("not ours")
    with start(SLOW_SAVE, tmp_path / "a.json") as process:
        process.kill()
    assert len(names(tmp_path)) == 3 and (tmp_path / "a.json").read_text() == "old"
    write_bytes(tmp_path / "b.json", b"ours")
    assert names(tmp_path) == ["a.json", "b.json", "download.part"]


def test_a_save_leaves_another_in_progress_alone(tmp_path):
    with start(SLOW_SAVE, tmp_path / "a.json") as process:
        write_bytes(tmp_path / "b.json", b"ours")
        process.communicate("\n")
    assert (tmp_path / "a.json").read_text() == "theirs"
    assert names(tmp_path) == ["a.json", "b.json"]


@pytest.mark.skipif(not HAS_SIGNALS, reason="Windows cannot send one process a signal")
@pytest.mark.parametrize(
    ("place", "is_window", "number"),
    [
        ("numpy", True, signal.SIGINT),
        ("PySide6", True, signal.SIGINT),
        ("numpy", False, signal.SIGINT),
        ("saving", False, signal.SIGINT),
        ("saving", False, signal.SIGTERM),
    ],
)
def test_stopping_is_quiet_and_leaves_no_file(tmp_path, monkeypatch, place, is_window, number):
    monkeypatch.setenv("NOISYCOIN_HOME", str(tmp_path))
    words = [] if is_window else ["export", "--page", "one-toss", "-o", tmp_path / "out.csv"]
    with start(PAUSED, place, *words) as process:
        process.send_signal(number)
        assert process.stderr.read() == ""
    assert process.returncode in (-number, 128 + number)
    assert names(tmp_path) == []


def run(*words, **streams):
    return subprocess.run([sys.executable, ROOT / "main.py", *words], encoding="utf-8", **streams)


@pytest.mark.skipif(sys.platform != "linux", reason="there is no full device")
@pytest.mark.parametrize("words", [["--help"], ["report", "a.json"], ["report", *["a.json"] * 9]])
def test_a_full_stdout_is_one_message(tmp_path, monkeypatch, words):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "a.json").write_text("{}")
    with Path("/dev/full").open("w") as full:
        done = run(*words, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE)
        assert done.stderr == "noisycoin: the output cannot be written: No space left on device\n"
        assert done.returncode == 2
        assert run(*words, cwd=tmp_path, stdout=full, stderr=full).returncode == 2


@pytest.mark.parametrize("words", [["--help"], ["report", "a.json"], ["report", *["a.json"] * 9]])
def test_a_closed_pipe_is_no_error(tmp_path, words):
    (tmp_path / "a.json").write_text("{}")
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*words, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_least_rates_are_reported(tmp_path):
    rates = [(5e-324, 1), (1, 5e-324), (1e-310, 1), (5e-324, {}), ({}, 5e-324), (0, {})]
    for index, (off, on) in enumerate(rates):
        noise = {"false_positive": off, "false_negative": on}
        (tmp_path / f"{index}.json").write_text(json.dumps({"noise": noise}))
    done = run("report", *names(tmp_path), "--all", cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert " nan" not in done.stdout
