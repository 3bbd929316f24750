import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import parse_json
from noisycoin.model.files.examples import examples
from noisycoin.model.files.scenario_file import load_scenario, save_scenario, scenario_from

ROOT = Path(__file__).parents[2]
CHANGED = edited(Scenario(), {"prior.alpha": 2.5})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scenario.json"


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.title)
def test_a_saved_scenario_opens_whole(example, path):
    save_scenario(path, example.scenario)
    assert load_scenario(path) == example.scenario


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_scenario_opens_however_it_was_saved(encoding, path):
    path.write_text('{"data": {"trials": 1e6, "successes": 8.0}}\r\n', encoding=encoding)
    assert load_scenario(path).data.trials == 10**6


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ('{"prior": {"alpha": 1,', "line 1, column 23"),
        ('{"prior": {"alfa": 1}}', "`prior.alfa` is not a known key"),
        ('{"prior": {"alpha": "1"}}', "`prior.alpha`: expected a number"),
        ('{"prior": {"alpha": NaN}}', "`prior.alpha`"),
        ('{"prior": {"alpha": 1, "alpha": 2}}', "`alpha` is given twice"),
        ('{"noise": {"false_positive": 1.5}}', "`noise.false_positive`"),
        ('{"data": {"trials": 5, "successes": 6}}', "`successes`"),
        ('{"data": {"trials": 2e9, "successes": 1}}', "`data.trials`"),
        ('{"data": {"trials": 2e6, "successes": 1}, "noise": {"false_positive": {}}}', "most"),
        ('{"data": {"trials": 100}}', "`data.successes` must be given together"),
        ('{"data": {"trials": 100, "sucesses": 1}}', "`data.sucesses` is not a known key"),
        ('{"page": "item"}', "`page`: expected one of denoising, bayes-rule"),
        ('{"format": 3, "more": 1}', "newer"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_scenario_gets_a_message_that_names_the_place(text, words, path):
    path.write_text(text)
    with pytest.raises(InputError) as refusal:
        load_scenario(path)
    assert words in str(refusal.value)
    assert str(path) in str(refusal.value)


def test_an_oversized_scenario_is_refused(path):
    path.touch()
    os.truncate(path, 20_000_001)
    with pytest.raises(InputError, match="20 MB"):
        load_scenario(path)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@given(st.data())
def test_fuzzed_values_open_and_save_again_or_are_refused(data):
    content = json.loads(msgspec.json.encode(Scenario()))
    node, key = data.draw(st.sampled_from(list(places(content))))
    node[key] = data.draw(JUNK)
    with suppress(InputError):
        scenario = scenario_from(parse_json(json.dumps(content).encode()))
        assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario


@given(st.integers(0, 2000), st.integers(0, 30), st.binary(max_size=6))
def test_fuzzed_bytes_open_or_are_refused(start, length, patch):
    whole = msgspec.json.encode(Scenario())
    with suppress(InputError):
        assert (
            scenario_from(parse_json(whole[:start] + patch + whole[start + length :])).format == 2
        )


def save_in_a_process(path, preparation):
    program = (
        "import os, resource, signal, sys; from pathlib import Path\n"
        "import tests; from noisycoin.model.blocks.scenario import Scenario\n"
        "from noisycoin.model.files.scenario_file import save_scenario\n"
        f"{preparation}\nsave_scenario(Path(sys.argv[1]), Scenario())"
    )
    command = [sys.executable, "-c", program, path]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and signals")
class TestAFailedSaveLeavesTheOldFileWhole:
    @pytest.fixture(autouse=True)
    def old_file(self, path):
        save_scenario(path, CHANGED)
        yield
        assert load_scenario(path) == CHANGED

    def test_when_the_disk_fills(self, path):
        ended = save_in_a_process(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))")
        assert "InputError" in ended.stderr.splitlines()[-1]
        assert list(path.parent.iterdir()) == [path]

    def test_when_the_folder_is_read_only(self, path):
        path.parent.chmod(0o555)
        ended = save_in_a_process(path, "os.getuid() or os.setuid(65534)")
        path.parent.chmod(0o755)
        assert "InputError" in ended.stderr.splitlines()[-1]

    def test_when_the_program_is_killed(self, path):
        ended = save_in_a_process(path, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)")
        assert ended.returncode == -signal.SIGKILL


def test_readings_alone_give_their_counts():
    data = scenario_from({"data": {"readings": "0111"}}).data
    assert (data.trials, data.successes) == (4, 3)


def assert_kept(saved, opened):
    if isinstance(saved, dict):
        for key, value in saved.items():
            assert_kept(value, opened[key])
    elif isinstance(saved, list):
        for value, found in zip(saved, opened, strict=True):
            assert_kept(value, found)
    else:
        assert opened == saved


@pytest.mark.parametrize("version", [1, 2])
def test_what_a_release_saved_still_opens_whole(version):
    """Each file has the keys of its format, and must never be edited once that is released."""
    path = ROOT / "tests" / "reference" / f"saved_in_format_{version}.json"
    saved = json.loads(path.read_bytes()) | {"format": 2}
    assert_kept(saved, json.loads(msgspec.json.encode(load_scenario(path))))
