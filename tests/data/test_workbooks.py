"""Workbooks and other binary files give the table that their user sees."""

import zipfile

import openpyxl
import pytest
import xlwt

from lassoviz.data import limits
from tests.data.shops import assert_same, clean, shops

SHOPS = shops()
ROWS = [list(SHOPS.columns), *SHOPS.to_numpy().tolist()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shops.xlsx"


def workbook(path, change=lambda sheet: None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in (sheets or {"Data": ROWS}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save(path)
    return path


def rewritten(path, *replacements):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return path


def save_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, row in enumerate(ROWS):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(path)


SAVE = {
    "xlsx": lambda path: SHOPS.to_excel(path, startrow=2, startcol=1),
    "ods": lambda path: SHOPS.to_excel(path, engine="odf"),
    "xls": save_xls,
    "parquet": SHOPS.to_parquet,
    "csv.gz": SHOPS.to_csv,
}


@pytest.mark.parametrize("ending", SAVE)
def test_each_format_is_read_or_called_damaged(tmp_path, ending):
    SAVE[ending](path := tmp_path / f"shops.{ending}")
    assert_same(clean(path), SHOPS)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(ValueError, match="damaged"):
        clean(path)


@pytest.mark.parametrize("ending", ["xlsx", "csv.gz"])
def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, ending):
    SAVE[ending](path := tmp_path / f"shops.{ending}")
    monkeypatch.setattr(limits, "MAX_BYTES", path.stat().st_size + 1)
    with pytest.raises(ValueError, match="past the limit"):
        clean(path)


def test_damage_to_any_part_is_named(path):
    content = rewritten(workbook(path)).read_bytes()
    path.write_bytes(content.replace(b"Office Theme", b"Office Thyme"))
    with pytest.raises(ValueError, match="damaged"):
        clean(path)


@pytest.mark.parametrize(("ending", "engine"), [("xlsx", "openpyxl"), ("ods", "odf")])
def test_each_row_has_the_value_of_a_merged_cell(tmp_path, ending, engine):
    table = SHOPS.assign(year=SHOPS.index // 20 + 2019)[["year", *SHOPS.columns]]
    table.set_index(["year", "region"]).to_excel(path := tmp_path / f"a.{ending}", engine=engine)
    assert_same(clean(path), table)


def test_the_lower_names_of_a_merged_header_are_kept(path):
    def merge(sheet):
        for cells in ("A1:A2", "B1:D1", "E1:E2"):
            sheet.merge_cells(cells)

    header = [["region", "Costs", None, None, "sales"], [None, "staff", "ads", "rent"]]
    assert_same(clean(workbook(path, merge, Data=header + ROWS[1:])), SHOPS)


def test_the_size_that_a_sheet_declares_does_not_matter(path):
    workbook(path, lambda sheet: setattr(sheet["BH1048576"], "number_format", "0.0"))
    assert_same(clean(path), SHOPS)
    assert_same(clean(rewritten(path, (b"A1:BH1048576", b"A1"))), SHOPS)


def test_strict_open_xml_is_read(path):
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    names = [b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"]
    changes = [(usual + name, strict + name.replace(b"2006/", b"")) for name in names]
    assert_same(clean(rewritten(workbook(path), *changes)), SHOPS)


def test_the_sheet_with_the_targets_values_is_read(path):
    glossary = [["Column", "Meaning"], *([name, "…"] for name in SHOPS.columns[::-1])]
    assert_same(clean(workbook(path, About=[["Shops"]], Key=glossary, Data=ROWS)), SHOPS)


@pytest.mark.parametrize("sheet", ["new", 3, "3"])
def test_two_sheets_with_the_target_need_a_choice(path, sheet):
    workbook(path, Old=ROWS[:-1], New=ROWS)
    with pytest.raises(ValueError, match="`sheet`"):
        clean(path)
    assert_same(clean(path, sheet=sheet), SHOPS)


@pytest.mark.parametrize("stored", [b"<v />", b"<v>0</v>"])
def test_uncalculated_formulas_are_named(path, stored):
    rows = [[*ROWS[0], "per"], *([*row, "=B2*2"] for row in ROWS[1:]), [None, "=SUM(B2:B41)"]]
    empty = b"<v></v>" if openpyxl.LXML else b"<v />"
    rewritten(workbook(path, Data=rows), (empty, stored))
    with pytest.raises(ValueError, match="'per' holds uncalculated formulas, as in cell F2"):
        clean(path)
    assert_same(clean(path, exclude="per"), SHOPS)


def test_an_error_cell_is_missing_only_if_it_says_so(path):
    workbook(path, lambda sheet: sheet.cell(5, 2, "#N/A"))
    assert_same(clean(path), SHOPS.assign(staff=SHOPS.staff.drop(3)))
    with pytest.raises(ValueError, match="row 5 has '#DIV/0!'"):
        clean(workbook(path, lambda sheet: sheet.cell(5, 2, "#DIV/0!")))


def test_numbers_stored_as_text_share_one_decimal_mark(path):
    rows = [["a", "sales"], ["1.200", "1,5"], ["3.400", "2"], ["2.100", "7,25"]]
    assert clean(workbook(path, Data=rows)).X[:, 0].tolist() == [1200, 3400, 2100]


def test_years_may_head_the_columns(path):
    table = SHOPS.set_axis(["region", 2019, 2020, 2021, 2022], axis=1)
    table.to_excel(path, index=False)
    assert clean(path, 2022).names[4:] == ["2019", "2020", "2021"]
    assert clean(path, 2022).y.tolist() == SHOPS.sales.tolist()
