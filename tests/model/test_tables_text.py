"""Text files as people save and type them."""

import pytest

from noisycoin.model.blocks.data import Data
from noisycoin.model.errors import InputError
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import read_data_file
from noisycoin.model.files.tables.tape import LooksLikeTable, parse_tape
from noisycoin.model.progress import Cancelled


@pytest.fixture
def read(tmp_path):
    def read(content, **choices):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_data_file(path, Choices(**choices))

    return read


CLEAN = "id,height,result\n1,0.5,yes\n2,1.5,no\n3,2.5,yes\n4,3.5,yes\n"

SAME_AS_CLEAN = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": "toss\r\r\n1\r\r\n0\r\r\n1\r\r\n1\r\r\n",
    "no last line end": CLEAN.strip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.replace("height", "Höhe").encode("cp1252"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "semicolons, no header": "0,5;yes\n1,5;no\n2,5;yes\n3,5;yes\n",
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",", "    "),
    "padded": CLEAN.replace(",", " , "),
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "title": "Lab 3: results\n\n" + CLEAN,
    "padded title": "Lab 3,,\n,,\n" + CLEAN,
    "title with a comma": "Lab 3, group B\n" + CLEAN,
    "details": "Exported,2024-01-02\nSamples,4\n\n" + CLEAN,
    "comments": "# made by, and for, us\n# today\n" + CLEAN,
    "two header rows": "Sample,Sample,Test\n" + CLEAN,
    "leading empty rows": "\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n3", "\n\n,,\n , ,\n3") + ",,\n" * 1200,
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "total": "name,toss\na,1\nb,0\nc,1\nd,1\nTotal,3\n",
    "mean": "name,toss\na,1\nb,0\nc,1\nd,1\nMean,0.75\n",
    "subtotals": "name,toss\na,1\nb,0\nc,1\nA Total,2\nd,1\nGrand Total,3\n",
    "who and where": "id,sex,student,result\n1,M,a,yes\n2,F,a,no\n3,F,b,yes\n4,M,b,yes\n",
    "a column named like its ones": "name,positive\nAnn,pos\nBo,neg\nCy,pos\nDi,pos\n",
    "numbered tosses": "toss,heads\n1,H\n2,T\n3,H\n4,H\n",
    "names like comments": "name,toss\n# 1,1\n# 2,0\n# 3,1\n# 4,1\n",
    "a row with decimal commas": "1,0;0,0;1,0;1,0",
    "footnotes": CLEAN + "\nSource: the lab, its staff, and, of course, us\nAll in one day\n",
    "quoted line end": 'note,result\n"a\nb",yes\n"c,""d""",no\n,yes\ne,yes\n',
    "same names": CLEAN.replace("height", "id"),
    "units": CLEAN.replace("\n1", "\n,cm,\n1"),
    "no units": CLEAN.replace("\n1", "\n,-,-\n1"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "exponents and full stops": "toss\n1E+00\n0E+00\n1.\n1\n",
    "no header": CLEAN.partition("\n")[2],
    "R's row names": '"toss"\n"1" 1\n"2" 0\n"3" 1\n"4" 1\n',
    "R's row names, two columns": "age\ttoss\na\t31\t1\nb\t32\t0\nc\t33\t1\nd\t34\t1\n",
    "pandas": ",toss\n0,1\n1,0\n2,1\n3,1\n",
    "pandas, unnamed": ",0\n0,1\n1,0\n2,1\n3,1\n",
    "list": "1\n0\n1\n1\n",
    "list, with gaps around it": "\n1\n0\n1\n1\n\n\n",
    "list under a title": "Our tosses\n\nside\nH\nT\nH\nH\n",
    "title, no header": "Our tosses\n\na,H\nb,T\nc,H\nd,H\n",
    "list named like a reading": "heads\n1\n0\n1\n1\n",
    "list with commas after": "1,\n0,\n1,\n1,\n",
    "quoted list": '"toss"\n"1"\n"0"\n"1"\n"1"\n',
    "decimals": "toss\n1.0\n0.00\n1\n1.000000000000000000e+00\n",
    "decimal commas": "id;toss\na;1,0\nb;0,0\nc;1,0\nd;1,0\n",
    "cases": "x\nPositive\nNEG\n pos\u00a0\nＰＯＳ\n",
    "signs": "x\n+\n−\n+\n+\n",
    "true and false": "x\nT\nF\nTRUE\ntrue\n",
    "run": "HTHH",
    "runs": "HT\nHH\n",
    "digits": "1011\n",
    "spaced": "H T H H\n",
    "spaced lines": "H T\nH H\n",
    "commas": "1,0,1,1",
    "uneven lines": "1,0,1\n1\n",
    "brackets": "[1, 0, 1, 1]",
    "a row of cells": "yes\tno\tyes\tyes\r\n",
    "titled run": "Tosses of class 3B\nHTHH\n",
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_the_same_readings_however_they_are_written(read, content):
    assert read(content).data == Data(4, 3, 0, "1011")


@pytest.mark.parametrize(
    "content",
    [
        "id,r\n1,1\n2,\n3,0\n",
        "id,r\n1,\n2,1\n3,0\n",
        "name,r\na,\nb,yes\nc,no\n",
        "a,\nb,yes\nc,no\n",
        "id,r\n1,1\n2\n3,0\n",
        "id,r\n1,1\n2,0\n3,\n",
        "r\n1\n\n0\n",
        'r\n1\n""\n0\n',
        "r\n\n1\n0\n",
        'r\n1\n0\n""\n\n',
        "n,age,site,r\na,NA,x,NA\nb,31,y,yes\nc,32,z,no\n",
        "NA\n1\n0\n",
        "r\n1\n#DIV/0!\n0\n",
        "H?T",
        "1,,0",
    ],
)
def test_a_missing_reading_is_counted(read, content):
    assert read(content).data == Data(2, 1, 1, "10")


ONE, ZERO = "one", "zero"
TAK = {"tak": ONE, "nie": ZERO}

# The file, what the message says, the choices that settle it, and the readings then.
QUESTIONS = [
    ("a,b\n1,0\n0,0\n1,1\n", "“a” .1. and “b” .2.*--column", {"columns": ("B",)}, "001"),
    ("a,b\n1,0\n0,0\n1,1\n", "--all-columns", {"all_columns": True}, "100011"),
    ("1,0,1\n0,0,1\n", "--all-columns", {"all_columns": True}, "101001"),
    ("a,a\n1,0\n0,0\n", "--column", {"columns": ("2",)}, "00"),
    ("r\ntak\nnie\ntak\n", "“tak” .*“nie” .*--success", {"meanings": TAK}, "101"),
    ("tak\nnie\ntak\nnie\n", "--success", {"meanings": TAK}, "1010"),
    ("H T X", "“X” .entry 3", {"meanings": {"x": "missing"}}, "10"),
    ("tak nie tak", "--success", {"meanings": TAK}, "101"),
    ("r\nM\nF\nM\n", "“M” .row 2", {"meanings": {"m": ONE, "f": ZERO}}, "101"),
    ("r\n1\n2\n2\n", "“2” .row 3", {"meanings": {"2": ONE, "1": ZERO}}, "011"),
    ("r\n1\n0\n10\n1\n", "“10” .row 4", {"meanings": {"10": "missing"}}, "101"),
    (
        "r\npos\nneg\nunclear\n",
        "“unclear” .row 4.*--missing",
        {"meanings": {"unclear": ZERO}},
        "100",
    ),
    ("r\nunclear\npos\nneg\n", "“unclear” .row 2", {"meanings": {"unclear": ZERO}}, "010"),
    ("n,r\na,unclear\nb,pos\nc,neg\n", "“unclear” .row 2", {"meanings": {"unclear": ONE}}, "110"),
    ("n,r\n1,unclear\n2,pos\n3,neg\n", "“unclear” .row 2", {"meanings": {"unclear": ONE}}, "110"),
    ("r\nweak\npos\npos\n", "“weak”", {"meanings": {"weak": ONE}}, "111"),
    ("n,r\na,yes\nb,\nc,\n", "2 blanks, from row 3.*--blank", {"meanings": {"": ZERO}}, "100"),
    ("n,r\na,\nb,\nc,yes\n", "--blank", {"meanings": {"": "missing"}}, "1"),
    ("r\nyes\nyes\n\n\n", "2 blanks.*--blank", {"meanings": {"": ZERO}}, "1100"),
    ("r\nyes\n\nyes\n", "--blank", {"meanings": {"": ZERO}}, "101"),
    ("n,r\na,✓\nb,\nc,✓\n", "“✓”.*--blank", {"meanings": {"✓": ONE, "": ZERO}}, "101"),
    ("Heads\nH\nT\nH\n", "row 1.*--header-row 1", {"header_row": 1}, "101"),
    ("Title\nside\nH\nT\n", "“side” .row 2.*--header-row", {"header_row": 2}, "10"),
    (
        "r\n陽\n陰\n陽\n".encode("cp932"),
        "--",
        {"encoding": "cp932", "meanings": {"陽": ONE, "陰": ZERO}},
        "101",
    ),
    # Readings in other words, or with slips, beside a column of a common pair.
    ("ok,pcr\nyes,ja\nno,nein\nyes,nein\n", "“ok” .1. and “pcr”", {"meanings": {"ja": ONE}}, "100"),
    ("ok,seen\n1,x\n1,\n0,x\n", "“ok” .1. and “seen”", {"meanings": {"x": ONE, "": ZERO}}, "101"),
    (
        "ok,pcr\n1,pos\n1,eh\n0,eh\n1,neg\n1,eh\n",
        "“ok” .1. and “pcr”",
        {"columns": ("pcr",), "meanings": {"eh": "missing"}},
        "10",
    ),
    (
        "Ann,Bo\n1,eh\n0,eh\n1,1\n1,0\n",
        "--all-columns",
        {"all_columns": True, "meanings": {"eh": "missing"}},
        "101110",
    ),
    # Rows that stand for many readings.
    ("result,count\npos,45\nneg,55\n", "“count” .2. may hold counts", {"no_counts": True}, "10"),
    ("heads 7\ntails 3\n", "column 2 may hold counts", {"no_counts": True}, "10"),
    # A header that looks like data, and data that look like a header.
    ("x,y\n1,yes\n2,no\n3,no\n", "row 1.*--header-row 1", {"header_row": 1}, "100"),
    ("Positive\npositive\nnegative\n", "row 1.*--header-row 1", {"header_row": 1}, "10"),
    ("s1,eh\ns2,pos\ns3,neg\n", "row 1", {"header_row": 0, "meanings": {"eh": ONE}}, "110"),
    ("2\n1\n0\n", "row 1.*--header-row 0", {"header_row": 0, "meanings": {"2": ONE}}, "110"),
    ("HTHX\nHHT\n", "row 1.*--header-row 1", {"header_row": 1}, "110"),
    (
        "name,ct,result\nAnn,none,void\nBo,31,pos\nCy,32,neg\n",
        "“void” .row 2",
        {"meanings": {"void": ZERO}},
        "010",
    ),
    # Totals and notes that look like data, and the reverse.
    ("word,r\nkind,1\nsad,0\nmean,1\n", "row 4: “mean, 1”.*--totals", {"totals": "read"}, "101"),
    ("name,r\na,1\nb,0\nSubtotal,1\nc,0\n", "row 4.*--totals", {"totals": "skip"}, "100"),
]


@pytest.mark.parametrize(("content", "message", "choices", "readings"), QUESTIONS)
def test_a_doubt_is_named_and_can_be_settled(read, content, message, choices, readings):
    with pytest.raises(InputError, match=f"data.csv: .*{message}"):
        read(content)
    assert read(content, **choices).data.readings == readings


def test_naming_the_success_turns_a_common_pair_round(read):
    assert read("r\nheads\nTails\nT\n", meanings={"tails": ONE}).data.readings == "011"
    assert read("n,r\nc,-\na,+\nb,+\n", meanings={"-": ONE}).data.readings == "100"
    assert read("r\nno\nno\n", meanings={"yes": ONE}).data.readings == "00"


@pytest.mark.parametrize(
    ("content", "choices", "message"),
    [
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        (",,\n,,\n", {}, "empty"),
        ("id,result\n", {}, "no readings"),
        ("r\nNA\nNA\n", {}, "no readings"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "binary"),
        (CLEAN.encode("utf-16")[:-1], {}, "cut short|binary"),
        ("{\\rtf1\\ansi HTTH}", {}, "not a table"),
        ('n,r\na,1\n"b,0\nc,1\n', {}, "row 3: a quotation mark is not closed"),
        ('n,r\n"a,1\nb,0\n"c",1\n', {}, "row 2: a quotation mark"),
        (CLEAN + "5,4.", {}, "row 6: stops after 2 of its 3 cells"),
        ("n a\n1 1\n2\n3 0\n4 1\n5 1\n6 0\n", {}, "row 3: has too few cells"),
        ("r\n10\n11\n10\n", {}, "“10” .* “11”"),
        (CLEAN + "5,4,1,no\n", {}, "row 6: has 4 cells"),
        (CLEAN, {"columns": ("toss",)}, "no column “toss”, only “id”"),
        (CLEAN, {"columns": ("4",)}, "no column “4”"),
        (CLEAN, {"meanings": {"yse": ONE}}, "“yse” is not among its values"),
        (CLEAN, {"header_row": 9}, "--header-row"),
        ("n,1,2\na,1,0\nb,0,0\n", {"columns": ("2",)}, "'#2' or --column '#3'"),
        ("a,b\n1,x\n2,y\n3,z\n", {}, "no column has just two values"),
        ("r\n" + "".join(f"x{n}\n" for n in range(300)), {}, "more than 250 different values"),
        ("a," * 20_000 + "\n" + "b," * 20_000, {}, "more than 16,384 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_is_refused_with_its_cause(read, content, choices, message):
    with pytest.raises(InputError, match=f"data.csv: .*({message})"):
        read(content, **choices)


def test_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "big.csv"
    with path.open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="200 MB"):
        read_data_file(path, Choices())


def test_a_long_file_keeps_its_order_and_its_row_numbers(read):
    bits = "".join(str(n * n % 7 % 2) for n in range(30_000))
    text = "id,r\r\n" + "".join(f"{n},{bit}\r\n" for n, bit in enumerate(bits))
    assert read(text + "Total,9\r\n").data.readings == bits
    assert read("\n".join(bits)).data.readings == bits
    with pytest.raises(InputError, match=r"“x” \(row 30,003\)"):
        read(text + "\r\n0,x\r\n")


def test_a_very_wide_table_is_not_taken_for_typed_readings(read):
    text = ",".join(f"r{n}" for n in range(16_000)) + "\n" + (",".join("10" * 8000) + "\n") * 2
    assert read(text, all_columns=True).data.readings == "10" * 16_000


def test_reading_reports_progress_and_can_be_cancelled(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("id,r\n" + "a,1\nb,0\n" * 100_000)
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_data_file(path, Choices(), progress)
    assert shares == sorted(shares)
    assert len(shares) > 5


def items_of(found):
    return list(zip(found.items.names, found.items.readings, found.items.successes, strict=True))


@pytest.mark.parametrize(
    ("content", "missing"),
    [
        ("item,who,r\n007,a,1\n7,a,0\n007 ,b,1\né1,a,1\n7,b,\n007,c,0\n", 1),
        ("item,r\n007,1\n007,1\n007,0\n\n7,0\ne\u03011,1\nTotal,3\n", 0),
        ("item,r1,r2,r3\n007,1,1,0\n7,0,,\né1,,1,NA\n", 4),
        ("item,1,2,3\n007,1,1,0\n7,0\né1,1\n", 4),
        ("item,age,rater_a,rater_b,rater_c\n007,31,yes,yes,no\n7,32,,no,\né1,33,yes,,\n", 4),
    ],
)
def test_long_and_wide_files_give_the_same_items(read, content, missing):
    found = read(content, as_items=True, named={"item": "item"})
    assert items_of(found) == [("007", 3, 2), ("7", 1, 0), ("é1", 1, 1)]
    assert found.items.missing == missing


def test_a_repeat_that_starts_late_is_not_dropped(read):
    rows = "".join(f"s{n},1,0,\n" for n in range(1500))
    found = read(f"item,A,B,C\n{rows}s1500,1,0,1\n", as_items=True, named={"item": "item"})
    assert items_of(found)[-1] == ("s1500", 3, 2)


def test_rows_are_items_where_nothing_names_them(read):
    assert items_of(read("1,1\n0,1\n", as_items=True)) == [("row 1", 2, 2), ("row 2", 2, 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item,r\na,1\n,0\na,1\n", "row 3: the item has no name"),
        (f"item,r\n{'a' * 201},1\nb,0\n", "row 2: .*200 characters"),
        ("item,r,other\na,1,1\na,0,1\nb,0,0\n", "--column"),
        ("item,Ann,Bo,truth\na,1,1,1\nb,0,1,0\n", "--column"),
        ("item,smoker,pcr\na,yes,yes\nb,no,yes\nc,no,no\n", "--all-columns"),
        ("item,r1,r2,smoker\na,1,1,1\nb,0,1,0\n", "--column"),
        ("item,r1,r2\na,1,x\nb,0,x\nc,1,1\n", "“x” .row 2|--column"),
    ],
)
def test_doubtful_items_are_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, as_items=True, named={"item": "item"})


@pytest.mark.parametrize(
    "text",
    [
        "HTHH",
        "h t h h",
        "1,0,1,1",
        "1,0\n1,1",
        "10 11",
        "yes; no; Y; y",
        "H-T-H-H",
        "1\r\n0\r\n1\r\n1",
    ],
)
def test_a_tape_takes_any_separators(text):
    assert parse_tape(text) == Data(4, 3, 0, "1011")


def test_a_tape_counts_what_is_missing():
    assert parse_tape("H NA T?") == Data(2, 1, 2, "10")
    assert parse_tape("1\n\n0\n") == Data(2, 1, 1, "10")
    assert parse_tape(" ") == Data(0, 0, 0, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [("H T X", r"“X” \(entry 3\)"), ("1 0 10 1", "“10”"), ("H T 1", "“1” .* does not match")],
)
def test_a_tape_names_what_it_cannot_read(text, message):
    with pytest.raises(InputError, match=message):
        parse_tape(text)


@pytest.mark.parametrize(
    "text",
    [
        "1\t0\n0\t1",
        "1,0\n0,1\n1,1",
        "yes\n\nyes",
        "y\ny\n\n",
        "Heads\nH\nT",
        "1\t\n0\t1",
        "Heads\nheads\ntails",
    ],
)
def test_a_tape_leaves_tables_to_the_preview(text):
    with pytest.raises(LooksLikeTable):
        parse_tape(text)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1251", ("Иванов", "Петров")), ("cp932", ("田中", "山田")), ("gbk", ("张三", "李四"))],
)
def test_item_names_in_another_script_are_never_garbled(read, encoding, names):
    content = "item,r\n{0},1\n{0},0\n{1},1\n".format(*names).encode(encoding)
    assert read(content, as_items=True, named={"item": "item"}).items.names == names
    assert (
        read(content, as_items=True, named={"item": "item"}, encoding=encoding).items.names == names
    )


def test_western_item_names_need_no_flag(read):
    content = "item,r\nGröße,1\nGröße,0\nConceição,1\n".encode("cp1252")
    assert read(content, as_items=True, named={"item": "item"}).items.names == (
        "Größe",
        "Conceição",
    )
