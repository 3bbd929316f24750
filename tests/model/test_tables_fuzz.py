"""Seeded fuzzing: any file gives readings or a message, and a written table reads back."""

import csv
import io
import zipfile
from functools import partial

from hypothesis import given
from hypothesis import strategies as st

from noisycoin.model.errors import InputError
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import preview
from noisycoin.model.files.tables.tape import parse_tape
from noisycoin.model.files.tables.text import book_of_text, book_of_text_bytes
from noisycoin.model.files.tables.workbooks import book_of_workbook
from noisycoin.model.files.tables.writing import csv_bytes

from .test_tables_workbooks import TABLE, ods_row, write_ods, write_xls, write_xlsx

PIECES = [
    *'0011HT,,,;\t\t "\n\n\n\r#?-2é\0\x1f\u2028\u200b',
    "yes",
    "NA",
    "Total",
    "sep=",
    "id",
    "1.0",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
COLUMNS = st.sampled_from(["1", "2", "#3", "id", "0", ""])
CHOICES = st.just(Choices()) | st.builds(
    Choices,
    separator=st.none() | st.sampled_from(",\t "),
    header_row=st.none() | st.integers(-1, 4),
    columns=st.lists(COLUMNS, max_size=2).map(tuple),
    all_columns=st.booleans(),
    totals=st.sampled_from([None, "skip", "read"]),
    as_items=st.booleans(),
    named=st.dictionaries(st.sampled_from(["item", "tested", "positive"]), COLUMNS),
    counts=st.lists(COLUMNS, max_size=1).map(tuple),
    quotes=st.sampled_from([None, "line", "multiline"]),
    meanings=st.dictionaries(
        st.sampled_from(["", "1", "2", "h", "id"]), st.sampled_from(["one", "zero", "missing"])
    ),
)


def check(open_book, choices):
    try:
        found = preview(open_book(), choices)
    except InputError as error:
        assert 0 < len(str(error)) < 600
        return
    if found.problem:
        assert found.data is None
        assert str(found.problem).isprintable()
    else:
        counted = sum(value.count for value in found.values)
        assert not found.readings.is_ordered or found.data.trials + found.data.missing == counted
        assert found.items is None or sum(found.items.successes) == found.data.successes


@given(TEXTS.map(str.encode) | st.binary(max_size=60), CHOICES)
def test_any_text_file_gives_readings_or_a_message(content, choices):
    check(lambda: book_of_text_bytes(content, choices), choices)


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4), max_size=8), CHOICES)
def test_any_table_gives_readings_or_a_message(rows, choices):
    check(lambda: book_of_text(csv_bytes([], rows).decode()[2:], choices), choices)


@given(TEXTS | st.text(max_size=20))
def test_any_tape_gives_readings_or_a_message(text):
    try:
        data = parse_tape(text)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert len(data.readings) == data.trials <= 3 * len(text)


def test_a_damaged_workbook_gives_readings_or_a_message(tmp_path):
    parts = []
    for path in (
        write_xlsx(tmp_path / "a.xlsx", Data=TABLE),
        write_ods(tmp_path / "a.ods", ods_row(1, 2) + ods_row(0)),
    ):
        with zipfile.ZipFile(path) as archive:
            parts.append({n: archive.read(n) for n in archive.namelist() if "theme" not in n})

    @given(st.sampled_from(parts), st.randoms(use_true_random=True))
    def damaged(whole, random):
        target = random.choice(sorted(whole))
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in whole.items():
                if name == target:
                    at = random.randrange(len(content))
                    patch = random.choice([b"", b"9999", b"Z", b"<", b'"', b"\xff"])
                    content = content[:at] + patch + content[at + random.choice([0, 1, 999]) :]
                archive.writestr(name, content)
        check(lambda: book_of_workbook(file.getvalue()), Choices())

    damaged()


def test_a_damaged_xls_gives_readings_or_a_message(tmp_path):
    whole = write_xls(tmp_path / "a.xls", [1, 0, 0, 1]).read_bytes()
    # The file's header, its chains, its directory and its first records.
    for at in (*range(24, 80), *range(512, 552), *range(1088, 1280), *range(1536, 1602)):
        for patch in (b"\0\0", b"\xff\xff\xff\x7f"):
            content = whole[:at] + patch + whole[at + len(patch) :]
            check(partial(book_of_workbook, content), Choices())


@given(
    st.lists(st.sampled_from("10?"), min_size=2, max_size=30).filter(lambda m: {*m} >= {*"10"}),
    st.sampled_from([("1", "0"), ("Yes", "NO"), ("H", "t"), ("1.0", "0.0"), ("pos", "neg")]),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.permutations(range(3)),
    st.sampled_from([[], [["Our results"]], [["Our results", "", ""], ["", "", ""]]]),
    st.sampled_from(["", "NA"]),
    st.text('aé ,;"', max_size=6),
)
def test_a_table_reads_back_however_it_was_saved(
    marks, pair, separator, line_end, encoding, quoting, order, title, missing, remark
):
    spelt = {"1": pair[0], "0": pair[1], "?": missing}
    rows = [["id", "remark", "result"]]
    rows += [[n + 10, f"{remark}r{n}", spelt[mark]] for n, mark in enumerate(marks)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows(title + [[row[column] for column in order] for row in rows])
    found = preview(book_of_text_bytes(file.getvalue().encode(encoding), Choices()), Choices())
    assert found.problem is None
    assert found.data.readings == "".join(marks).replace("?", "")
    assert found.data.missing == marks.count("?")
