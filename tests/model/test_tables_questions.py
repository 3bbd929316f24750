"""Ordinary files need no flags. Doubtful ones get a question whose advice is right."""

# ruff: noqa: E501

import re
import shlex
from argparse import ArgumentParser

import openpyxl
import pytest

from noisycoin.model.commands.data_files import add_data_arguments, choices_from
from noisycoin.model.errors import InputError
from noisycoin.model.files.tables.choices import Choices, Question
from noisycoin.model.files.tables.importing import book_of_bytes, preview

from .test_tables_workbooks import ods_row, write_ods


def read(content, flags=""):
    """A slash ends a line."""
    if isinstance(content, str):
        content = (content.replace("/", "\n") + "\n").encode()
    parser = ArgumentParser()
    add_data_arguments(parser, needs_item=False)
    choices = choices_from(parser.parse_args(shlex.split(flags)))
    try:
        return preview(book_of_bytes(content, choices), choices)
    except Question as question:
        return type("Unopened", (), {"problem": question, "data": None})


def counts(found):
    assert found.data, found.problem
    return found.data.trials, found.data.successes, found.data.missing


def reachable(content, flags, depth=4):
    """The counts at the end of every chain of advice, typed as the message gives it."""
    found = read(content, flags)
    if found.data:
        return {counts(found)}
    answers = getattr(found.problem, "answers", ()) if depth else ()
    for answer in answers:
        assert answer.flags in str(found.problem)
        assert answer.flags not in flags
    return {end for a in answers for end in reachable(content, f"{flags} {a.flags}", depth - 1)}


def numbered(header, row, count):
    return "/".join([header, *map(row, range(1, count + 1))])


ORDINARY = [
    ("id,age,infected/1,34,1/2,51,0/3,29,0/4,34,1", "", (4, 2, 0)),
    ("name,age,result/Ann,34,pass/Bo,51,fail/Cy,29,pass", "", (3, 2, 0)),
    ("name,result/Ann,1/Bob,0/Cyril,0/Di,1", "", (4, 2, 0)),
    ("id,sex,site,result/1,M,north,pos/2,F,south,neg/3,F,north,neg/4,M,north,neg", "", (4, 1, 0)),
    ("date,sample,ct,result/2024-01-02,S1,24.1,Detected/2024-01-02,S2,,Not detected", "", (2, 1, 0)),
    ("Nr;Datum;Gewicht;krank/1;2.1.24;3,5;ja/2;3.1.24;4,1;nein/3;4.1.24;2,2;nein", "", (3, 1, 0)),
    ("échantillon;masse;résultat/E1;1,5;positif/E2;2,5;négatif/E3;0,7;négatif", "", (3, 1, 0)),
    ("trial,rt,correct/1,512,1/2,430,0/3,677,1/4,390,1", "--column correct", (4, 3, 0)),
    ("name,score,passed/Ann,71,1/Bo,35,0/Cy,88,1", "", (3, 2, 0)),
    ("trial,rt,acc/1,0.512,correct/2,0.43,incorrect/3,0.677,correct", "", (3, 2, 0)),
    ("prompt_id,score,passed/p1,0.9,True/p2,0.1,False/p3,0.7,True", "", (3, 2, 0)),
    ("item,rater,label,seconds/a,x,1,12/a,y,0,7/b,x,1,9/b,y,1,30", "--item item", (4, 3, 0)),
    ('id,text,label/1,"one, two/three",1/2,plain,0/3,"a ""b""",1', "", (3, 2, 0)),
    ("id\ttext\tlabel/1\ta 24\" screen\t1/2\t\"Best\" is a stretch\t0/3\tfine\t1", "", (3, 2, 0)),
    ("id,result,notes/1,yes,/2,no,retest/3,yes,/4,no,retest", "", (4, 2, 0)),
    ("Run,1/Operator,AB//id,result/S1,0/S2,0/S3,1", "", (3, 1, 0)),
    ("id;infected/1;1,00/2;,00/3; /4;,00", "", (3, 1, 1)),
    ("próbka;wynik/P1;1/P2;0/\ufeffpróbka;wynik/P3;1", "", (3, 2, 0)),
    ("id;wynik/1;tak/2;nie/id;wynik/3;tak/4;nie", "--success tak --failure nie", (4, 2, 0)),
    ("näyte;tulos/N1;1/N2;1/N3;0/Yhteensä;2", "", (3, 2, 0)),
    ("id,result/S1,pos/S2,neg/S3,neg//Exported by the lab system", "", (3, 1, 0)),
    ('"id;age;result"/"1;34;yes"/"2;51;no"', "", (2, 1, 0)),
    ("Start,Fortschritt,Q1/Beginn,Anteil,Geimpft?/2025-02-01,100,Yes/2025-02-02,90,No/2025-02-03,80,No", "--column Q1", (3, 1, 0)),
    ("tube,call/T1,ujemny/T2,ujemny", "--success dodatni --failure ujemny", (2, 0, 0)),
    ("r;n/pos;1.206/neg;10 294/NA;5.0E+00", "--count n", (11500, 1206, 5)),
    ("site,n,ill/a,30,2/b,20,0/Total,50,2", "--tested n --positive ill", (50, 2, 0)),
    ("site,n,ill,well/a,30,2,27/b,20,0,20", "--tested n --positive ill --negative well", (49, 2, 1)),
    (f"{'x' * 160_000},result/a,1/b,0", "", (2, 1, 0)),
    (numbered("id,plate,hit", lambda n: f"{n},P{n % 3},{'yes' if n % 5 else 'no'}", 40), "", (40, 32, 0)),
    (numbered("id,who2,ok", lambda n: f"{n},{('Al', 'Bo')[n % 2]},{n % 3 > 0}", 30), "", (30, 20, 0)),
    ("[1] 1 0 0 1/[5] 0 1", "", (6, 3, 0)),
    ("0/1/0/1", "", (4, 2, 0)),
    ("0.0/1.0/0.0", "", (3, 1, 0)),
    ("Heads or tails/H/T/H", "", (3, 2, 0)),
    ("covid/pos/neg/pos", "", (3, 2, 0)),
    ("positive/1/0/1", "", (3, 2, 0)),
    ("id,error/a,1/b,0/c,0", "", (3, 1, 0)),
    ("result/pos/neg/result/pos", "", (3, 2, 0)),
    ("id,result/1,yes/2,no", "", (2, 1, 0)),
    ("[1] FALSE TRUE FALSE", "", (3, 1, 0)),
    ("| id | ok |/|:---|---:|/| s1 | 1 |/| s2 | 0 |/| s3 | 0 |", "", (3, 1, 0)),
    (numbered("Nr;Alter;Befund", lambda n: f"{n};{20 + n * n % 47};{int(n % 7 < 3)}", 60), "", (60, 26, 0)),
]  # fmt: skip

DOUBTFUL = [
    # Counts.
    ("klinika;wynik;liczba/a;pos;12/a;neg;188/b;pos;5/b;neg;95", "--column wynik", (300, 17, 0)),
    ("Befund;Anzahl/dodatni;7/ujemny;93", "", (100, 7, 0)),
    ('"","Var1","Häufigkeit"/"1","no",93/"2","yes",7', "", (100, 7, 0)),
    ("A,B,fois/1,1,14/1,0,4/0,1,9/0,0,528", "--all-columns", (1110, 41, 0)),
    (",Nord,Süd,Alle/pos,7,3,10/neg,93,57,150/Alle,100,60,160", "", (160, 10, 0)),
    ("stado;zbadane;dodatnie/H1;30;0/H2;25;1/H3;44;0", "", (99, 1, 0)),
    ("granja,positivos,muestras/a,1,30/b,0,25/c,0,44", "", (99, 1, 0)),
    ("site,tested,positive/north,120,7/south,80,3/Razem,200,10", "", (200, 10, 0)),
    ("site,tested,positive/north,120,7", "", (120, 7, 0)),
    ("tested,positive/3330,50", "", (3330, 50, 0)),
    ("ward,positive,negative/A,7,93/B,3,57", "", (160, 10, 0)),
    ("heads,tails/7,3/4,6/5,5", "", (30, 16, 0)),
    ("Proband;Messungen;Treffer/a;3;1/b;3;0/c;3;1/d;3;0", "--item Proband", (12, 2, 0)),
    ("bild,ja_stimmen,nein_stimmen,wahr/a,4,1,1/b,0,5,0/c,3,2,0/d,6,0,1/e,2,3,1", "--item bild", (26, 15, 0)),
    ("id,result,count/1,pos,3/2,neg,4/3,pos,2", "", (9, 5, 0)),
    ("site,n,pos/Site 1,30,2/Site 2,20,1/Site 3,25,0/Other,40,3", "--tested n --positive pos", (115, 6, 0)),
    ("g,n,pos/a,10,1/b,20,2/Teil,30,3/c,5,0/d,7,1/Teil,12,1/Alle,42,4", "--tested n --positive pos", (42, 4, 0)),
    ("site,result,weight/a,pos,12/a,neg,188/b,pos,5/b,neg,95", "", (300, 17, 0)),
    ("farm,animals,region,infected/a,30,x,0/b,25,y,1/c,44,z,0", "", (99, 1, 0)),
    ("dag;svar;antal/2024-01-01;yes;3/2024-01-01;no;21/2024-01-02;yes;4/2024-01-02;no;22", "", (50, 7, 0)),
    ("result,patient/positive,12/negative,88", "", (100, 12, 0)),
    ("wynik,osoby/positive,12/negative,13", "", (25, 12, 0)),
    ("kod,wynik,osoby/A,positive,12/B,negative,88", "", (100, 12, 0)),
    ("wynik,osoby,uwagi/positive,12,retest/negative,88,ok", "", (100, 12, 0)),
    ("wynik,osoby/pos,12/neg,88/pos,3/neg,40", "", (143, 15, 0)),
    ("seria,wynik,osoby/b1,pos,12/b2,neg,88/b3,pos,3/b4,neg,40", "", (143, 15, 0)),
    ("lot,result,Number of people/b1,pos,12/b2,neg,88/b3,neg,40", "", (140, 12, 0)),
    # The first row.
    ("0/1.0/0.0/1.0", "", (3, 2, 0)),
    ('0/1.0/""/1.0/0.0', "", (3, 2, 1)),
    ("invalid/pos/neg/pos", "", (3, 2, 1)),
    ("Not tested/1/0/1/1", "", (4, 3, 1)),
    ("void/void/yes/no/yes/yes/no", "", (5, 3, 2)),
    ("Ann,inconclusive/Bo,pos/Cy,neg/Di,pos", "", (3, 2, 1)),
    ("postive/positive/negative/positive", "", (4, 3, 0)),
    ("weak positive/positive/negative/negative", "", (4, 2, 0)),
    # Columns.
    ("slide,r1,r2,r3,vote/a,1,1,0,1/b,0,0,0,0/c,1,1,1,1", "--item slide", (9, 5, 0)),
    ("id,souhlas,nález/1,yes,pozitivní/2,yes,negativní/3,no,negativní/4,yes,negativní", "", (4, 1, 0)),
    ("id,kjønn,hiv/1,0,1/2,1,2/3,1,2/4,0,9/5,1,2", "", (4, 1, 1)),
    ("id,geimpft,Befund/1,1,ujemny/2,0,ujemny/3,1,ujemny", "", (3, 0, 0)),
    ("id,consent,seen/1,1,x/2,1,/3,0,/4,1,", "", (4, 1, 0)),
    ("id,male,hiv/1,0,1/2,1,2/3,0,1/4,1,2", "", (4, 2, 0)),
    (numbered("id,smoker,pcr", lambda n: f"{n},{n % 3 > 0},{'' if n < 1500 else ('pos', 'neg')[n % 2]}", 1503), "", (4, 2, 1499)),
    # Values.
    ("id,wynik/1,wykryto/2,wątpliwy/3,wykryto", "--success wykryto", (2, 2, 1)),
    ("id,ok/1,T/2,T/3,T", "", (3, 3, 0)),
    ("id,r/1,1/2,2/3,2", "--success 2", (3, 2, 0)),
    ("id,r/1,yes/2,-/3,no", "", (2, 1, 1)),
    ("id,r/1,+ve/2,-ve/3,-ve", "", (3, 1, 0)),
    # Rows.
    ("检体,结果/A1,0/A2,1/A3,0/合计,1", "", (3, 1, 0)),
    ("id,r/1,0/2,0/3,0/Összesen,0", "", (3, 0, 0)),
    ("id,r/1,0/2,1/3,0/,1", "", (3, 1, 0)),
    ("id,r/Tutti,1/S1,0/S2,1/S3,0", "", (3, 1, 0)),
    ("imię,r/Ala,1/Ola,0/Jan,1/Razem,2", "", (3, 2, 0)),
    ("imię,r/Ala,1/Ola,0/Jan,0/Ewa,0/Iga,0/Adam,0/Razem,1", "", (6, 1, 0)),
    ("name,r/Ann,pos/Bo,neg/Cy,pos/Andel,67%", "", (3, 2, 0)),
    ("id,r/S1,1/S2,0/NTC,0/S3,0/S4,0/Razem,1", "", (5, 1, 0)),
    ("name,r,note/Ann,1,/Bo,0,/Cy,0,//Leyenda:,1,sí/,0,no", "--column r", (3, 1, 0)),
    ("id,r/1,1/2,0/3,0/4,1//Legende/1,1/0,0", "", (4, 2, 0)),
    ("ID,Reciclas,/,Vidrio,Papel/101,Vidrio,Papel/102,,Papel/103,Vidrio,", "--column 3 --success Papel --blank zero", (3, 2, 0)),
    (numbered("[Setup]/Well,Sample", lambda n: f"{n},S{n}", 1200) + "//[Results]/Well,Sample,Call/1,S1,pos/2,S2,neg", "--column Call", (2, 1, 0)),
    ("id,r/S1,1/S2,0/S3,0/Razem (n=3),1", "", (3, 1, 0)),
    ("id,r/1,1/2,0/3,0/Summe 2024,1", "", (3, 1, 0)),
    ("id,r/1,yes/2,no/3,no//id,r2/1,yes/2,yes/3,yes", "", (3, 3, 0)),
    ("Név;Beteg/Anna;0/Béla;1/Csaba;0/Dóra;0/Összesen;1", "", (4, 1, 0)),
    ("Ad;Hasta/Ali;0/Can;0/Ece;0/Naz;0/Toplam;0", "", (4, 0, 0)),
    ("dia,r1,r2/ada,1,0/bo,0,0/cy,1,1/Suma,2,1", "--item dia", (6, 3, 0)),
    ("Ort;krank/Nord;1/Nord;0/Nord Teil;1/Süd;0/Süd;0/Süd Teil;0", "", (4, 1, 0)),
    (numbered("Well,Sample,Result", lambda n: f"A{n},S{n},neg", 9) + "/A10,Control,pos", "", (9, 0, 0)),
    ("id,ct,r/NTC,,nie/1,30,tak/2,31,nie/3,28,nie", "--totals read", (4, 1, 0)),
    ("kast/1/0/1//2", "", (3, 2, 0)),
    ("tak/nie/nie/nie", "", (4, 1, 0)),
    (" id | ok/----+----/ 1 | t/ 2 | f/ 3 | f/(3 rows)", "", (3, 1, 0)),
    # Quotation marks.
    ('id;ort;r/1;Teich;1/2;";0/3;";0/4;Wehr;1', "--column r", (4, 2, 0)),
    ('id,text,r/1,"a, b",1/2,"open,0/3,c,1/4,d,0', "", (4, 2, 0)),
    ('r/yes/"no/yes/no"/yes', "", (3, 3, 2)),
]  # fmt: skip


def short(value):
    return re.sub(r"[^ -~]", "", value[:30]) if isinstance(value, str) else ""


@pytest.mark.parametrize(("content", "flags", "right"), ORDINARY, ids=short)
def test_an_ordinary_file_raises_no_question(content, flags, right):
    assert counts(read(content, flags)) == right


@pytest.mark.parametrize(("content", "flags", "right"), DOUBTFUL, ids=short)
def test_a_doubtful_file_is_read_rightly_or_its_advice_is_right(content, flags, right):
    assert right in reachable(content, flags)


@pytest.mark.parametrize(("content", "flags", "_"), DOUBTFUL[::3], ids=short)
def test_a_button_does_what_its_flags_do(content, flags, _):
    parser = ArgumentParser()
    add_data_arguments(parser, needs_item=False)
    before = choices_from(parser.parse_args(shlex.split(flags)))
    for answer in getattr(read(content, flags).problem, "answers", ()):
        typed = choices_from(parser.parse_args(shlex.split(f"{flags} {answer.flags}")))
        assert answer.applied_to(before) == typed


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("g,n,p/a,3,4", "--tested n --positive p", "row 2: it has more results than were tested"),
        ("g,n,p/a,3,1/b,3,", "--tested n --positive p", "row 3: one of its counts is missing"),
        ("r,n/pos,2.5/neg,3", "--count n", "row 2: “2.5” in “n” is not a count"),
        ("r,n/pos,-2/neg,3", "--count n", "row 2: “-2” in “n” is not a count"),
        ("r,n/pos,99999999999/neg,3", "--count n", "limit"),
        ("g,n,p/a,3,1", "--positive p", "--tested or --negative"),
        ("answer,percent/yes,37%/no,63%", "", "“percent” (2) may hold shares"),
        ("answer,said/yes,12 (12%)/no,88 (88%)", "", "may hold shares"),
        ("label,proportion/0,0.95/1,0.05", "", "may hold shares"),
        ("id,sex,titre/1,0,1.5/2,1,2.5/3,1,0.2", "", "only “sex” has"),
        ("Well,Omit,Cq/A1,FALSE,24.1/A2,FALSE,/A3,FALSE,31.7", "", "only “Omit” has"),
    ],
)
def test_bad_counts_and_side_columns_are_refused(content, flags, message):
    assert message in str(read(content, flags).problem)


def test_further_columns_are_aligned_with_the_readings():
    text = b"item,who,label,truth\nred\xc2\xa0kite,a,yes,1\n\nred kite,b,,\nowl,a,no,0\n"
    choices = Choices(named={"item": "item", "rater": "who", "gold": "truth"})
    found = preview(book_of_bytes(text, choices), choices).readings
    names, places = found.rows.names(found.named["item"], "item")
    assert (names, places.tolist()) == (["red kite", "owl"], [0, 0, 1])
    assert found.rows.numbers.tolist() == [2, 4, 5]
    assert [n[:, 0].tolist() for n in (found.ones, found.zeros)] == [[1, 0, 0], [0, 0, 1]]
    assert found.rows.truths(found.named["gold"], {}).tolist() == [1, -1, 0]


def test_hidden_rows_are_a_question_and_merged_names_are_filled(tmp_path):
    book = openpyxl.Workbook()
    for row in (["s", "r"], ["a", 1], ["b", 1], ["c", 1], [None, 0]):
        book.active.append(row)
    book.active.merge_cells("A4:A5")
    book.active.row_dimensions[3].hidden = True
    book.save(path := tmp_path / "a.xlsx")
    assert "from row 3, are hidden" in str(read(path.read_bytes(), "--item s").problem)
    assert reachable(path.read_bytes(), "--item s") == {(4, 3, 0), (3, 2, 0)}
    assert read(path.read_bytes(), "--item s --hidden skip").items.readings == (1, 2)
    hidden = ods_row(1).replace("-row ", '-row table:visibility="filter" ', 1)
    content = write_ods(tmp_path / "a.ods", ods_row(0, 2) + hidden + ods_row(1)).read_bytes()
    assert reachable(content, "") == {(4, 2, 0), (3, 1, 0)}


def test_a_workbooks_limit_covers_all_its_sheets_and_text(tmp_path):
    sheets = '</table:table><table:table table:name="B">'.join([ods_row(1, 1_000_000, 7)] * 2)
    with pytest.raises(InputError, match="12,000,000 cells"):
        read(write_ods(tmp_path / "a.ods", sheets).read_bytes())
    text = f'office:value-type="string"><text:p>{"x" * 9000}</text:p></table:table-cell>'
    rows = re.sub(r"office:value-type.*?/>", text, ods_row(1, 1_000_000))
    with pytest.raises(InputError, match="200 MB"):
        read(write_ods(tmp_path / "a.ods", rows).read_bytes())
