"""The page's names and verdicts, computed from the numbers."""

import math
from collections.abc import Sequence
from itertools import groupby

from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wrong_model import MAX_STUDY_TRIALS, ScoreName, World
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.text import formatting

from .draw import NEAR, Draw
from .forecasts import ForecastName
from .scores import winners
from .study import LIVE_TRIALS, ForecastStudy, ModelStudy, Study, asked_trials
from .sweeps import WinnerMap

FORECAST_NAMES: dict[ForecastName, str] = {
    "single_bit": "single bit",
    "phi_above_half": "fresh bits, φ > ½",
    "phi_mean": "fresh bits, mean φ",
}
_IN_PROSE: dict[ForecastName, str] = {
    "single_bit": "single-bit",
    "phi_above_half": "φ > ½",
    "phi_mean": "mean-φ",
}
MODEL_NAMES: dict[ModelName, str] = {"single_bit": "single-bit", "fresh_bits": "fresh-bits"}
SCORE_NAMES: dict[ScoreName, str] = {
    "brier": "Brier score",
    "log_loss": "log loss",
    "error_rate": "error rate",
    "calibration_error": "calibration error",
}


def listed(names: Sequence[ForecastName]) -> str:
    """Such as "the single-bit and mean-φ forecasts"."""
    kinds = formatting.listed(_IN_PROSE[name] for name in names)
    return f"the {kinds} forecast{'s' * (len(names) > 1)}"


def _against(log_best: float, log_other: float) -> str:
    """Two scores, with the digits that tell them apart."""
    for digits in range(3, 9):
        best, other = (formatting.from_log(score, digits) for score in (log_best, log_other))
        if best != other:
            break
    return f"{best} against {other}"


def _ranking(study: ForecastStudy, score: ScoreName) -> str:
    scores, best, name = study.log_scores[score], study.winners(score), SCORE_NAMES[score]
    lowest = scores[best[0]]
    if len(best) == len(scores):
        return f"all three forecasts have the same {name}, {formatting.from_log(lowest)}"
    second = min((other for other in scores if other not in best), key=scores.__getitem__)
    return (
        f"{listed(best)} {'share' if len(best) > 1 else 'has'} the lowest {name}: "
        f"{_against(lowest, scores[second])} for {listed([second])}"
    )


def verdict(study: ForecastStudy, score: ScoreName) -> str:
    """Which forecast of T wins, and which is the best calibrated."""
    opening = f"After {formatting.counted(study.trials, 'reading')} in this world"
    calibrated = study.winners("calibration_error")
    if score == "calibration_error":
        closing = ""
    elif len(calibrated) == len(FORECAST_NAMES):
        closing = " They are equally well calibrated."
    elif calibrated == study.winners(score):
        closing = f" {'They are' if len(calibrated) > 1 else 'It is'} also the best calibrated."
    else:
        closing = (
            f" The best calibrated {'are' if len(calibrated) > 1 else 'is'} {listed(calibrated)}."
        )
    return f"{opening}, {_ranking(study, score)}.{closing}"


def coverage_text(coverage: float) -> str:
    """Coverage is a difference of cdfs, so it is known only to a fixed number of places."""
    if coverage < 1e-6:
        return "under 0.000001"
    return "over 0.999999" if coverage > 1 - 1e-6 else formatting.probability(coverage)


def models_verdict(study: ModelStudy, mass: float) -> str:
    """Which model predicts the next reading better, and how often each one's interval is right."""
    losses = study.log_next_loss
    best = winners(losses)
    low, high = sorted(losses.values())
    prediction = (
        f"Both models predict the next reading with a log loss of {formatting.from_log(low)}"
        if len(best) > 1
        else f"The {MODEL_NAMES[best[0]]} model predicts the next reading better "
        f"(log loss {_against(low, high)})"
    )
    single, fresh = map(coverage_text, study.coverage.values())
    return (
        f"{prediction}. The {formatting.percent(mass)} interval holds the true bias with "
        f"probability {single} (single-bit) or {fresh} (fresh-bits)."
    )


def sharing_text(sharing: float) -> str:
    if sharing == 1:
        return "Every reading is of one shared bit T, as the single-bit model assumes."
    if sharing == 0:
        return "Every reading is of a fresh toss, as the fresh-bits model assumes."
    share = formatting.percent(sharing)
    return f"On average, {share} of readings are of the shared bit T. The rest are fresh."


def rates_text(source: World | Channel) -> str:
    rates = dict.fromkeys(map(formatting.compact, (source.false_positive, source.false_negative)))
    return " / ".join(rates)


def _where_it_always_wins(winner_map: WinnerMap, labels: list[str]) -> str:
    always = [all("single_bit" in cell.winners for cell in row) for row in winner_map.cells]
    runs = [
        [label for _, label in run]
        for wins, run in groupby(zip(always, labels, strict=True), key=lambda pair: pair[0])
        if wins
    ]
    return " or ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else run[0] for run in runs)


def map_verdict(by_noise: WinnerMap, by_sharing: WinnerMap, score: ScoreName) -> str:
    """How wrong the single-bit model can be before a forecast from φ overtakes it."""
    name = SCORE_NAMES[score]
    cells = [cell for shown in (by_noise, by_sharing) for row in shown.cells for cell in row]
    if all(len(cell.winners) == len(FORECAST_NAMES) for cell in cells):
        return f"The three forecasts have the same {name} in every one of these worlds."
    rates = _where_it_always_wins(by_noise, [rates_text(world) for world in by_noise.worlds])
    sharings = _where_it_always_wins(
        by_sharing, [formatting.setting(world.sharing) for world in by_sharing.worlds]
    )
    places = [f"true rates of {rates} (at this κ)"] * bool(rates)
    places += [f"κ of {sharings} (at these rates)"] * bool(sharings)
    beaten = sum("single_bit" not in cell.winners for cell in cells)
    safe = (
        f"the single-bit forecast is unbeaten at every N shown for {', and for '.join(places)}"
        if places
        else "the single-bit forecast is beaten at some N in every row"
    )
    return f"By {name}, {safe}. A forecast from φ beats it in {beaten} of {len(cells)} cells."


def _next_one(chances: Floats) -> str:
    zero, one = chances
    return formatting.share_of(one, zero)


def draw_verdict(draw: Draw, world: World) -> str:
    """The truth behind a drawn data set, and what each model made of it."""
    bit = f" and T = {draw.bit}" if world.sharing else ""  # With fresh bits alone there is no T.
    truth = (
        f"The world drew θ = {formatting.chance(draw.bias_logit)}{bit}, and gave "
        f"{formatting.counted(draw.data.successes, 'one')} in {draw.data.trials:,}. "
        f"The next reading is a one with probability {_next_one(draw.chances)}"
    )
    single, fresh = (
        f"the {name} model "
        + ("calls these data impossible" if fit is None else f"says {_next_one(fit.predictive(1))}")
        for name, fit in zip(MODEL_NAMES.values(), (draw.single_bit, draw.fresh_bits), strict=True)
    )
    near = draw.log_odds_near_bit
    piled = ""
    if near is not None and world.sharing:
        piled = f" P(φ within {NEAR} of T) is {formatting.certainty(near)}."
    return f"{truth}: {single}, and {fresh}.{piled}"


def setting_notes(scenario: Scenario) -> list[str]:
    """Where the study cannot take the scenario as it stands."""
    notes = []
    asked = asked_trials(scenario)
    if asked > MAX_STUDY_TRIALS:
        notes.append(
            f"The data have {asked:,} readings and the study stops at {MAX_STUDY_TRIALS:,}, "
            f"so it uses N = {LIVE_TRIALS}."
        )
    if asked == 0:
        notes.append("With no readings, every forecast comes from the prior alone.")
    if scenario.noise.is_uncertain:
        notes.append("The models take an uncertain error rate at its mean here.")
    return notes


def study_notes(study: Study) -> list[str]:
    """Why a loss is infinite, and where a model has no posterior."""
    notes = []
    if isinstance(study, ForecastStudy):
        losses = study.log_scores["log_loss"]
        if sure := [name for name, loss in losses.items() if loss == math.inf]:
            notes.append(
                f"The log loss is infinite, since {listed(sure)} can be certain and wrong."
            )
    if isinstance(study, ModelStudy):
        notes += [
            f"The {MODEL_NAMES[name]} model can rule out a reading that then occurs, "
            "so its loss is infinite."
            for name, loss in study.log_next_loss.items()
            if loss == math.inf
        ]
    return notes + [
        f"The {MODEL_NAMES[name]} model calls some data impossible (they occur with probability "
        f"{_chance_from_log(log_chance)}), and keeps its prior there."
        for name, log_chance in study.log_impossible.items()
        if log_chance > -math.inf
    ]


def _chance_from_log(log_chance: float) -> str:
    return "over 0.999" if log_chance > -1e-3 else formatting.from_log(log_chance)
