"""Scenarios as JSON files."""

from os import PathLike
from pathlib import Path

import msgspec

from noisycoin.model.blocks.checks import check_type
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.paths import explain
from noisycoin.model.blocks.scenario import FORMAT, Scenario, convert_scenario
from noisycoin.model.errors import InputError

from .disk import parse_json, read_bytes, write_bytes
from .migrations import migrated

MAX_MEGABYTES = 20
_LARGEST_INDENTED = 10**6


def is_scenario_file(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _with_both_counts(data: dict[str, object]) -> dict[str, object]:
    """One count must never be paired with the other's default."""
    if isinstance(readings := data.get("readings"), str) and readings:
        return {"trials": len(readings), "successes": readings.count("1")} | data
    if ("trials" in data) != ("successes" in data) and data.keys() <= set(Data.__struct_fields__):
        raise InputError("`data.trials` and `data.successes` must be given together")
    return data


def _check_rates_given(content: object) -> None:
    """A survey must never be paired with the opening example's test."""
    block = content.get("prevalence") if isinstance(content, dict) else None
    if isinstance(block, dict) and "rows" in block and "noise" not in block:
        raise InputError("`prevalence.rows` needs `prevalence.noise`: the test's error rates")


def _with_source(content: object) -> object:
    """A file with data or noise, and no survey, must not be answered with the opening example."""
    if not (isinstance(content, dict) and content.keys() & {"data", "noise"}):
        return content
    block = content.get("prevalence", {})
    if not isinstance(block, dict) or block.keys() & {"rows", "noise"}:
        return content
    return content | {"prevalence": {"source": "shared"} | block}


def scenario_from(content: object) -> Scenario:
    """Validates a scenario that is given as dicts and lists."""
    version = content.get("format") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT:
        cause = f"a newer Noisy Coin saved it, and this one reads format {FORMAT}"
        raise InputError(f"`format` is {version}: {cause}")
    if isinstance(content, dict) and isinstance(content.get("data"), dict):
        content = content | {"data": _with_both_counts(content["data"])}
    _check_rates_given(content)
    try:
        return convert_scenario(_with_source(migrated(content)))
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None
    except UnicodeError:
        raise InputError("it holds text that is not valid Unicode") from None


def load_scenario(path: str | PathLike[str]) -> Scenario:
    """Reads a scenario file, or raises an `InputError` that names the place and the cause."""
    content = read_bytes(Path(path), MAX_MEGABYTES)
    try:
        return scenario_from(parse_json(content))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def save_scenario(path: str | PathLike[str], scenario: Scenario) -> None:
    """Writes every value, defaults too, so that the file keeps its meaning if a default changes."""
    check_type("scenario", scenario, Scenario)
    content = msgspec.json.encode(scenario)
    if len(content) < _LARGEST_INDENTED:
        content = msgspec.json.format(content, indent=1) + b"\n"
    if len(content) > MAX_MEGABYTES * 10**6:
        raise InputError(f"{path}: the scenario is larger than the limit of {MAX_MEGABYTES} MB")
    write_bytes(Path(path), content)
