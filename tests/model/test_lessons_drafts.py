"""Building a lesson, and the keys that format 2 adds."""

import re
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import RESOURCES
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.teaching.lessons.draft import Draft
from noisycoin.model.teaching.lessons.entries import Drag
from noisycoin.model.teaching.lessons.formulas import runs
from noisycoin.model.teaching.lessons.lesson import stops_of
from noisycoin.model.teaching.lessons.quoting import check_numbers, quotable_numbers, quoted, worded
from noisycoin.model.teaching.lessons.reading import built_in_lessons, lesson_from, load_lesson

START = 'format = 2\ntitle = "L"\n[[step]]\ntitle = "One"\n'
ASKED = 'question = "Q"\nanswer = "A"\n'
CHOSEN = ASKED + 'choices = ["x", "y"]\ncorrect = "A"\n'


def first_step(text):
    return lesson_from(text, "my.toml").steps[0]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"$\frac{S}{N}$ is {data.trials}", [(r"\frac{S}{N}", True), (" is 10", False)]),
        ("$5 and $10, or $3-$4", [("$5 and $10, or $3-$4", False)]),
        (r"\$x$", [("$x$", False)]),
        ("$x^{{2}}$ {{", [("x^{{2}}", True), (" {", False)]),
    ],
)
def test_dollar_signs_make_a_formula_only_where_one_is_meant(written, read):
    assert runs(worded(first_step(f"{START}text = '{written}'")).text) == read


def test_format_1_has_no_formulas_even_after_the_builder_has_saved_it():
    old = START.replace("format = 2\n", "") + r"text = '$a$ \$b$'" + "\nset.world = {}\n"
    step = first_step(old)
    assert runs(worded(step).text) == [(r"$a$ \$b$", False)]
    assert "format = 2" in Draft(old).text and first_step(Draft(old).text) == step


def test_a_quoted_name_is_never_a_formula():
    lines = "set.bayes_rule.priors = [{name = '$x$'}]\ntext = '{bayes_rule.priors.0.name}'"
    assert runs(worded(first_step(START + lines)).text) == [("$x$", False)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (r'text = "$\theta$"', "`text`: a formula has lost a backslash"),
        (r"text = '$\thta$'", r"`\thta` is not a known command"),
        ("text = '$" + r"\frac{1}{1+" * 15 + "x" + "}" * 15 + "$'", "nested too deeply"),
        (r"text = '$x^$'", "is not a LaTeX formula"),
        (r"text = '$\def\a{\a\a}\a$'", "cannot define commands"),
        (f"text = '${'x' * 201}$'", "limit of 200 characters"),
        (CHOSEN + 'replies.C = "No"', "`replies`: `C` is not the letter of a choice"),
        (CHOSEN + 'drag = {plot = "phi", truth = "x"}', "`choices` or `drag`"),
        (ASKED + 'drag = {plot = "phi"}', "it needs a `truth`"),
        (ASKED + 'drag = {plot = "phi", truth = "fresh_bits.phi"}', "it is not one number"),
        (ASKED + 'drag = {plot = "phi", truth = "x"}\ncover = "phi"', "`cover` hides the plot"),
    ],
)
def test_a_mistake_in_the_new_keys_is_named(lines, message):
    with pytest.raises(InputError, match=rf"^my\.toml: step 1: .*{re.escape(message)}"):
        check_numbers(lesson_from(START + lines, "my.toml"))


def test_the_truth_and_the_replies_are_of_the_state_after_the_change():
    change = "change.data = {trials = 3, successes = 3}\n"
    drag = 'drag = {plot = "curves", truth = "conjugate.theta.mean"}'
    assert worded(first_step(START + ASKED + change + drag)).truth == pytest.approx(4 / 5)
    words = worded(first_step(START + CHOSEN + change + 'replies.B = "N is {data.trials}"'))
    assert words.replies == ("", "N is 3")


def test_the_recap_is_the_last_stop():
    lesson = lesson_from('recap = ["So {{1}}."]\n' + START + ASKED, "my.toml")
    assert lesson.recap == ("So {1}.",)
    assert [stop.is_recap for stop in stops_of([lesson])] == [False, False, True]


def test_every_number_on_offer_can_be_quoted():
    numbers = quotable_numbers(scenario := scenario_from({"page": "bayes-rule"}))
    assert numbers["conjugate.theta.mean"] == pytest.approx(9 / 12)
    assert all(quoted(scenario, key) for key in numbers)


def test_every_built_in_step_can_be_built_from_its_pages():
    for lesson in built_in_lessons():
        draft = Draft()
        draft.put(None, {"title": "Copy"})
        for index, step in enumerate(lesson.steps):
            draft.add_step(index, "Step", step.before)
            draft.capture(index, step.after, answered=True)
            draft.put(index, {"question": "Q", "answer": "A"})
        for built, step in zip(draft.lesson("copy").steps, lesson.steps, strict=True):
            block = step.before.page.replace("-", "_")
            for key in ("page", "prior", "noise", "data", "world", block):
                assert getattr(built.before, key) == getattr(step.before, key), step.place
                assert getattr(built.after, key) == getattr(step.after, key), step.place


@pytest.mark.parametrize(
    "path", sorted((RESOURCES / "lessons").glob("*.toml")), ids=lambda p: p.stem
)
def test_a_typed_file_is_edited_with_its_comments_kept(path):
    text = "# Mine\n" + path.read_text("utf-8").replace("[[step]]\n", "[[step]]\n# Slowly\n", 1)
    lesson, draft = lesson_from(text, "L"), Draft(text)
    assert draft.lesson("L") == lesson
    last = len(draft) - 1
    draft.move_step(0, last)
    draft.capture(last, lesson.steps[0].before)
    draft.put(last, {"text": "New"})
    draft.add_step(0, "Added", Scenario())
    draft.put(None, {"recap": ["Done"], "summary": "Short"})
    edited = draft.lesson("L")
    assert [step.title for step in edited.steps[1:-1]] == [step.title for step in lesson.steps[1:]]
    assert (edited.steps[-1].words.text, edited.recap) == ("New", ("Done",))
    assert edited.steps[-1].after == lesson.steps[0].after
    assert [replace(step, place="") for step in edited.steps[1:-1]] == [
        replace(step, place="") for step in lesson.steps[1:]
    ]
    assert "# Mine" in draft.text and "# Slowly" in draft.text


@given(st.text("a\\'\"\n\r\t $θ\x00\x7f#", min_size=1, max_size=8))
def test_any_text_is_saved_as_it_was_typed(text):
    draft = Draft(START)
    values = {"text": text, "choices": [text, text], "replies": {"B": text}}
    draft.put(0, values)
    assert tomllib.loads(draft.text)["step"] == [{"title": "One", **values}]
    assert Draft(draft.text).values(0) == {"title": "One", **values}


def test_a_value_can_be_unset_by_the_answer():
    draft = Draft(START + ASKED)
    draft.capture(0, scenario_from({"world": {"trials": 7}}))
    draft.capture(0, Scenario(), answered=True)
    (step,) = draft.lesson("L").steps
    assert (step.before.world.trials, step.after.world) == (7, None)


def test_a_step_holds_nothing_of_the_other_pages():
    draft = Draft(START)
    draft.capture(0, scenario_from({"bayes_rule": {"priors": [{"name": "Private"}]}}))
    assert "Private" not in draft.text


def test_long_readings_are_kept_and_too_many_are_refused_with_nothing_changed():
    draft = Draft(START)
    draft.add_step(1, "Long", scenario_from({"data": {"readings": "10" * 5000}}))
    assert draft.lesson("L").steps[1].before.data.trials == 10_000
    text = draft.text
    with pytest.raises(InputError, match="limit of 200,000 characters"):
        draft.add_step(1, "Longer", scenario_from({"data": {"readings": "10" * 150_000}}))
    assert tomllib.loads(draft.text) == tomllib.loads(text)


def test_the_builder_shows_an_earlier_files_steps_as_the_lesson_does():
    text = 'title = "L"\nset.denoising.view = "noise"\n[[step]]\ntitle = "Moved"\n' + ASKED
    text += 'change.prior.alpha = 2\n[[step]]\ntitle = "Detail"\npoint_at = "single-hidden"\n'
    text += 'set.denoising.view = "models"'
    draft = Draft(text)
    for index, step in enumerate(lesson_from(text, "L").steps):
        assert draft.scenario(index) == step.before
        assert draft.scenario(index, answered=True) == step.after
    draft.add_step(0, "New", Scenario())
    assert draft.scenario(0).page == "denoising"


def test_a_lesson_saved_in_format_2_still_opens_whole():
    """The builder saved this file with every key of format 2. It must never be edited."""
    lesson = load_lesson(RESOURCES.parent / "tests/reference/lesson_saved_in_format_2.toml")
    chosen, dragged = lesson.steps
    assert (lesson.title, lesson.summary) == ("Our class's coin", "Every key of format 2")
    assert runs(lesson.recap[0]) == [("It is worth $1 or ", False), (r"\alpha + \beta", True)]
    assert (chosen.point_at, chosen.cover) == (("prior.alpha", "curves"), ("sentence",))
    assert (chosen.before.data.readings, chosen.before.world.trials) == ("1101", 7)
    assert (chosen.after.prior.alpha, chosen.after.world, chosen.correct) == (3, None, 1)
    words = worded(chosen)
    assert (words.text, words.question) == ("3 ones in 4.\n\nA {set}.", "Which?")
    assert (words.choices, words.replies) == (("Lower", "Higher"), ("No: 0.750.", ""))
    assert (dragged.enlarge, dragged.before.point_null) == ("curves", 0.25)
    assert dragged.drag == Drag("curves", "conjugate.theta.mean", "x", 0.2, 0.03)
    assert (worded(dragged).truth, worded(dragged).answer) == (pytest.approx(9 / 12), "There.")
