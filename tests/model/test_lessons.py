"""Reading lesson files, and putting numbers in their words."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import RESOURCES
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.pages.report import report_sections, report_values
from noisycoin.model.teaching.lessons.lesson import stops_of
from noisycoin.model.teaching.lessons.placeholders import STYLES, unbroken
from noisycoin.model.teaching.lessons.quoting import check_numbers, quoted, reported, worded
from noisycoin.model.teaching.lessons.reading import built_in_lessons, lesson_from, load_lesson

MANUAL = (RESOURCES.parent / "docs/lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
START = 'title = "L"\n[[step]]\ntitle = "One"\n[[step]]\ntitle = "Two"\n'
ASKED = 'question = "Q"\nanswer = "A"\n'


def second_step(lines):
    return lesson_from(START + lines, "my.toml").steps[1]


def test_the_manuals_example_quotes_the_states_before_and_after():
    (step,) = lesson_from(EXAMPLE, "example").steps
    words = worded(step)
    assert words.text == f"After 14 heads, the mean of θ is {15 / 22:.3f}."
    assert words.question == "What does a sceptic with Beta(40, 40) believe?"
    assert words.answer == f"The mean falls from {15 / 22:.3f} to {54 / 100:.3f}."
    assert words.choices[step.correct] == "Something nearer to ½"


def test_the_manuals_table_of_styles_is_whole_and_true():
    rows = re.findall(r"^\|[^|]+\| `\{([\w.]+):?(\w*)\}` \| ([^:|]+?)(?::| \|)", MANUAL, re.M)
    assert {style for _, style, _ in rows} == set(STYLES)
    for key, style, text in rows:
        assert quoted(Scenario(), key, style) == text


def test_the_manual_lists_the_lessons_in_order():
    titles = re.findall(r"^\| \d+ \| (.+?) \|", MANUAL, re.M)
    assert titles == [lesson.title for lesson in built_in_lessons()]


def test_every_part_of_the_report_can_be_quoted():
    scenario = scenario_from({"world": {}, "noise": {"false_positive": {"alpha": 1, "beta": 9}}})
    for key, value in report_values(report_sections(scenario, every_page=True)).items():
        assert key in ("data", "prior", "noise") or reported(scenario, key) == value


@pytest.mark.parametrize(
    ("successes", "key", "style", "text"),
    [
        # The odds are 9 to the power of ±1,000, which is 1.75e954.
        (1000, "single_bit.p_true", "", "1 − 5.7e-955"),
        (1000, "single_bit.p_true", "percent", "1 − 5.7e-955"),
        (0, "single_bit.p_true", "", "5.72e-955"),
        (503, "single_bit.p_true", "percent", "99.99981%"),
        (0, "comparison.rogan_gladen", "percent", "−12.5%"),
        (0, "many_tosses.binomial.tail", "", "5.01e-3011"),
        (0, "data.trials", "", "1,000"),
        (0, "noise.false_positive", "percent", "10%"),
    ],
)
def test_numbers_never_mislead(successes, key, style, text):
    many = {"trials": 10_000, "tail_share": 1}
    blocks = {"data": {"trials": 1000, "successes": successes}, "many_tosses": many}
    assert quoted(scenario_from(blocks), key, style) == text


def test_a_narrow_interval_keeps_its_ends_apart():
    scenario = scenario_from({"data": {"trials": 10**9, "successes": 3 * 10**8}})
    assert quoted(scenario, "conjugate.theta.equal_tailed") == "0.299972 to 0.300028"
    assert quoted(scenario, "conjugate.theta.equal_tailed", "percent") == "29.9972% to 30.0028%"


def test_settings_build_on_the_files_and_not_on_the_step_before():
    lesson = lesson_from(
        'title = "L"\nset.prior.alpha = 3\n[[step]]\ntitle = "1"\nset.prior.beta = 4\n'
        '[[step]]\ntitle = "2"\nset."data.trials" = 1e6\nchange.prior.alpha = 5\n' + ASKED,
        "my.toml",
    )
    first, second = lesson.steps
    assert (first.before.prior.alpha, first.before.prior.beta) == (3, 4)
    assert (second.before.prior.beta, second.after.prior.alpha) == (1, 5)
    assert second.after.data.trials == 10**6
    walk = [(stop.number, stop.is_revealed) for stop in stops_of([lesson])]
    assert walk == [(1, False), (2, False), (2, True)]


def test_text_is_rewrapped_and_braces_are_doubled():
    step = second_step('text = """\nOn {{0, 1}},\n  %s stays.\n\n<b>So</b> does this.\n"""')
    assert worded(step).text == "On {0, 1}, %s stays.\n\n<b>So</b> does this."


def test_formulas_are_kept_on_one_line():
    assert unbroken("So Beta(3, 5) at N = 2 (a b)").split(" ") == [
        "So", "Beta(3,\xa05)", "at", "N\xa0=\xa02", "(a", "b)",
    ]  # fmt: skip
    assert unbroken("b − α/(α + β)") == "b\xa0−\xa0α/\u2060(α\xa0+\xa0β)"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('txet = "x"', "`txet` is not a known key"),
        ("text = 3", "`text`: expected text"),
        ("set.prior.alpha = -1", "`set`: `prior.alpha`: expected a number >= 0.0001"),
        ("set.prior.alpha = nan", "`set`: `prior.alpha`"),
        ("set.prior.gamma = 1", "`set`: `prior.gamma` is not a known key"),
        ("set.priors.alpha = 1", "`set`: `priors` is not a block"),
        ('set.page = "nowhere"', "`set`: `page`"),
        (ASKED + "change.data.trials = 2", "`change`: `data`: `successes` (8) exceeds"),
        ('question = "Q"', "a `question` needs an `answer`"),
        ("change.prior.alpha = 2", "need a `question`"),
        (ASKED + 'choices = ["x", "y"]', 'the letter of a choice, from "A" to "B"'),
        (ASKED + 'choices = ["x", "y"]\ncorrect = "C"', "`correct` must be the letter"),
        (ASKED + 'choices = ["x", "y"]\ncorrect = 1', "`correct`: expected text"),
        ('text = "on {0, 1}"', "`text`: `{0, 1}` is not a placeholder"),
        ('text = "{prior.alpha"', "`text`: `{` is not a placeholder"),
        ('text = "{prior.alpha:.3f}"', "is not a placeholder"),
        ('text = "{prior.alpha:big}"', "the style must be one of"),
        ('text = "{prior.alhpa}"', "`text`: `{prior.alhpa}`: neither the scenario nor its report"),
        ('text = "{prior.__class__}"', "neither the scenario nor its report"),
        ('text = "{conjugate.theta}"', "it is not a number"),
        ('text = "{page:exp}"', "it is not one number"),
        (
            'set.noise = {false_positive = 0, false_negative = 0}\ntext = "{single_bit.p_true}"',
            "it has no value in this scenario",
        ),
    ],
)
def test_a_mistake_names_the_file_the_step_and_the_key(lines, message):
    with pytest.raises(InputError, match=rf"^my\.toml: step 2: .*{re.escape(message)}"):
        check_numbers(lesson_from(START + lines, "my.toml"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it needs a `title`"),
        (b'title = "L"', "it needs a `step`"),
        (b"title = L", "not valid TOML: .*line 1"),
        (b"format = 3\n" + START.encode(), "`format`"),
        (START.encode("utf-16")[:-1] + b"\x81\x81", "not text in UTF-16, or it is cut short"),
        (b'title = "L"\n' + b'[[step]]\ntitle = "S"\n' * 51, "`step`: .* 50"),
        (b"a." * 2000 + b"a = 1", "line 1 is longer than the limit"),
        (b"a = " + b"[\n" * 5000, "nested too deeply"),
        (b"#\n" * 200_000, "limit of 200,000 characters"),
        (b"#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, message):
    (path := tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.toml: .*{message}"):
        load_lesson(path)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_from_notepad_reads_the_same(tmp_path, encoding, newline):
    texts = [START + 'text = "é"', START + 'text = "“Café”, 5 € – ½"']
    if encoding != "cp1252":
        texts += [path.read_text("utf-8") for path in (RESOURCES / "lessons").glob("0[25]*")]
    path = tmp_path / "copy.toml"
    for text in texts:
        path.write_text("\ufeff" * (encoding != "cp1252") + text, encoding, newline=newline)
        assert load_lesson(path) == lesson_from(text, str(path))


def read_or_refuse(text):
    try:
        check_numbers(lesson_from(text, "my.toml"))
    except InputError as error:
        assert str(error).startswith("my.toml: ") and len(str(error)) < 3000


@given(
    st.integers(0, len(EXAMPLE)), st.integers(0, 12), st.text('{}[]".=:,\n\\ 019e-_aθ', max_size=6)
)
def test_any_damage_is_read_or_refused(start, length, inserted):
    read_or_refuse(EXAMPLE[:start] + inserted + EXAMPLE[start + length :])


_KEYS = ["prior", "alpha", "data", "trials", "noise", "false_positive", "page", "world", "pinned"]
_VALUES = st.recursive(
    st.sampled_from(["true", "inf", "nan", "1979-05-27", "07:32:00", '"items"', "1e400", "9" * 400])
    | st.integers().map(str)
    | st.floats().map(repr),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda each: f"[{','.join(each)}]")
        | st.tuples(st.sampled_from(_KEYS), inner).map(lambda pair: "{{{} = {}}}".format(*pair))
    ),
    max_leaves=4,
)


@given(
    st.sampled_from(["set", "change", "choices", "correct", "point_at", "text"]),
    st.lists(st.sampled_from([*_KEYS, "", "a.b"]).map(json.dumps), max_size=3),
    _VALUES,
)
def test_any_value_at_any_key_is_read_or_refused(key, path, value):
    read_or_refuse(f"{START}{ASKED}{'.'.join([key, *path])} = {value}")


@given(
    st.floats() | st.lists(st.floats(0, 1), max_size=3).map(sorted) | st.none() | st.booleans(),
    st.sampled_from(list(STYLES)),
)
def test_any_value_in_any_style_is_text_or_refused(value, style):
    with suppress(InputError):
        assert "nan" not in STYLES[style](value).lower()
