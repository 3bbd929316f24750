"""Workbooks, built here cell by cell."""

import struct
import zipfile

import openpyxl
import pytest

from noisycoin.model.blocks.data import Data
from noisycoin.model.errors import InputError
from noisycoin.model.files.tables.choices import Choices
from noisycoin.model.files.tables.importing import read_data_file

TABLE = [["id", "result"], [1, True], [2, False], [3, "#N/A"], [4, True]]


def write_xlsx(path, hidden=(), corner=(1, 1), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row, cells in enumerate(rows, corner[0]):
            for column, cell in enumerate(cells, corner[1]):
                sheet.cell(row, column, cell)
    book.save(path)
    return path


def write_ods(path, rows):
    names = ("office", "table", "text")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(value, rows=1, columns=1):
    kind = "" if value is None else f' office:value-type="float" office:value="{value}"'
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"{kind}/></table:table-row>'
    )


def write_xls(path, numbers):
    """The least that Excel 97 needs: BIFF8 records in a compound file of 512-byte sectors."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, start, size):
        title = name.encode("utf-16-le")
        return struct.pack(
            "<64sHBxiii36xiQ", title, len(title) + 2, kind, -1, -1, child, start, size
        )

    stream = begin(5) + record(0x85, struct.pack("<IHBx4s", 40, 0, 4, b"Data")) + record(10)
    cells = (record(0x203, struct.pack("<HHHd", row, 0, 0, n)) for row, n in enumerate(numbers))
    stream += begin(16) + b"".join(cells) + record(10)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10xii4xiiiii109i", 62, 3, 0xFFFE, 9, 6, 1, 1, 4096, -2, 0, -2, 0, 0, *[-1] * 108
    )
    chains = struct.pack("<128i", -3, -2, *range(3, 10), -2, *[-1] * 118)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    path.write_bytes(header + chains + directory.ljust(512, b"\0") + stream.ljust(4096, b"\0"))
    return path


def read(path, **choices):
    return read_data_file(path, Choices(**choices))


def test_booleans_and_error_cells(tmp_path):
    assert read(write_xlsx(tmp_path / "a.xlsx", Data=TABLE)).data == Data(3, 2, 1, "101")


def test_a_zero_is_not_an_empty_cell(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", Data=[[0], [1.0], [None], ["1"], [0.0]])
    assert read(path).data == Data(4, 2, 1, "0110")


def test_rows_and_columns_are_numbered_as_in_the_spreadsheet(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", corner=(4, 3), Data=[*TABLE, [5, "eh"]])
    with pytest.raises(InputError, match=r"sheet “Data”, column “result”: “eh” \(row 9\)"):
        read(path, columns=("4",))
    assert read(path, meanings={"eh": "zero"}).data.readings == "1010"


def test_hidden_empty_and_wordy_sheets_are_passed_over(tmp_path):
    sheets = {"Old": [[0], [0]], "Empty": [], "Notes": [["About"], ["Ours"]], "Data": TABLE}
    path = write_xlsx(tmp_path / "a.xlsx", hidden=["Old"], **sheets)
    assert read(path).sheet.name == "Data"
    assert read(path, sheet="old").data.readings == "00"


def test_two_sheets_of_readings_are_a_question(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", May=TABLE, June=[["r"], ["H"], ["T"]])
    with pytest.raises(InputError, match=r"“May” and “June”.*--sheet"):
        read(path)
    with pytest.raises(InputError, match="no sheet “July”"):
        read(path, sheet="July")
    assert read(path, sheet="2").data.readings == "10"
    assert read(path, columns=("result",)).sheet.name == "May"


def test_item_names_stay_as_the_cells_show_them(tmp_path):
    rows = [["item", "r"], ["007", 1], [7, 0], [7.0, 1], [1.5, 1], [1234567890123, 0]]
    found = read(write_xlsx(tmp_path / "a.xlsx", Data=rows), as_items=True, named={"item": "item"})
    assert found.items.names == ("007", "7", "1.5", "1234567890123")


def test_long_serial_numbers_stay_apart(tmp_path):
    rows = [["item", "r"], [1234567890123456, 1], [1234567890123457, 0]]
    found = read(write_xlsx(tmp_path / "a.xlsx", Data=rows), as_items=True, named={"item": "item"})
    assert found.items.names == ("1234567890123456", "1234567890123457")


def test_ods_with_repeats_and_an_empty_remainder(tmp_path):
    rows = ods_row(1, rows=2) + ods_row(0) + ods_row(None, rows=1_000_000, columns=1024)
    assert read(write_ods(tmp_path / "a.ods", rows)).data == Data(3, 2, 0, "110")


def test_xls_whatever_its_name(tmp_path):
    assert read(write_xls(tmp_path / "a.csv", [1, 0, 0, 1])).data == Data(4, 2, 0, "1001")


def test_a_workbook_that_is_cut_short_is_refused(tmp_path):
    for path in (write_xlsx(tmp_path / "a.xlsx", Data=TABLE), write_xls(tmp_path / "a.xls", [1])):
        path.write_bytes(path.read_bytes()[:1200])
        with pytest.raises(InputError, match="damaged or cut short"):
            read(path)


def test_a_huge_sparse_sheet_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["CA1000000"] = 1
    book.save(tmp_path / "a.xlsx")
    write_ods(tmp_path / "a.ods", ods_row(1, rows=1_000_000, columns=79))
    for name in ("a.xlsx", "a.ods"):
        with pytest.raises(InputError, match="row 1,000,000 and column 79"):
            read(tmp_path / name)


def test_a_far_cell_that_is_only_formatted_does_not_count(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = 1
    book.active["CA1000000"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx").data.readings == "1"


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", Data=TABLE)
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(10**6))
    with pytest.raises(InputError, match=r"unpacked.*200 MB"):
        read(path)
