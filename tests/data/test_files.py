"""A table saved in the ways that people save it gives the same numbers, or a clear refusal."""

import io

import pandas as pd
import pytest

from lassoviz.data import limits
from lassoviz.data.designing import design_of
from lassoviz.data.options import Options

CLEAN = """\
größe,rooms,side,price
51.5,2,east,1200.5
-3.25,4,west,980
70.75,3,west,1410.25
64,7,east,1333
38.5,1,west,760.5
"""
X = [[51.5, 2, 0], [-3.25, 4, 1], [70.75, 3, 1], [64, 7, 0], [38.5, 1, 1]]
Y = [1200.5, 980, 1410.25, 1333, 760.5]
HEADER, *ROWS = CLEAN.splitlines()
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def lines(*rows):
    return "\n".join(rows) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(content, target="price", **options):
        path = tmp_path / "flats.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return design_of(path, target, None, Options.of(options))

    return read


def assert_is_clean(design):
    assert design.names == ["größe", "rooms", "side=west"]
    assert (design.X.tolist(), design.y.tolist()) == (X, Y)


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("1333", "1.333"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"').replace("1333", '"1,333"'),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned with spaces": "  " + CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR under a blank line": "\r" + CLEAN.replace("\n", "\r"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "R's write.table": lines(
        '"größe" "rooms" "side" "price"',
        *(f'"a, {i}" {row.replace(",", " ")}' for i, row in enumerate(ROWS)),
    ),
    "two rows of names": lines("Size,,side,price", "größe,rooms,,", *ROWS),
    "units and a footnote": lines(HEADER, "m²,,,EUR", *ROWS, "Source: a survey"),
    "BOM before a quote": "\ufeff" + CLEAN.replace("größe", '"größe"'),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "separate accents": CLEAN.replace("ö", "o\u0308"),
    "true minus": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-3.25", "(3.25)"),
    "empty rows": lines("", HEADER, "", ROWS[0], ",,,", "   ", *ROWS[1:], ",,,"),
    "empty columns": lines(*(f",{row},," for row in [HEADER, *ROWS])),
    "rows end in a separator": lines(HEADER, *(row + "," for row in ROWS)),
    "title": lines("Flats, 2020,,,", "price", "", HEADER, *ROWS),
    "Excel's hint": "sep=;\n" + EUROPEAN,
    "R's row names": lines(HEADER, *(f'"{3 * i}",{row}' for i, row in enumerate(ROWS))),
    "R's row names, and an empty column": lines(
        HEADER + ",", *(f"{i},{row}," for i, row in enumerate(ROWS, 1))
    ),
    "pandas' index": lines("," + HEADER, *(f"{i},{row}" for i, row in enumerate(ROWS))),
    "labelled total": CLEAN + ",,Total,5684.25\n",
    "unlabelled total": CLEAN + "221.5,17,,5684.25\n",
    "total on top": lines(HEADER, "221.5,17,all,5684.25", *ROWS),
    "total and average": CLEAN + ",,Total,5684.25\n,,Average,1137\n",
    "target in capitals": CLEAN.replace("price", "PRICE"),
    "level in capitals": CLEAN.replace("west,980", "West.,980"),
}


@pytest.mark.parametrize("way", SAME)
def test_the_way_a_file_was_saved_makes_no_difference(read, way):
    assert_is_clean(read(SAME[way]))


SETTLED = {
    "decimal": ("a;price\n1.200;1\n3.400;5\n2.100;2\n", {"decimal": ","}, [1200, 3400, 2100]),
    "missing": ("a,price\n4,1\nn.d.,5\n8,2\n", {"missing": "n.d."}, [4, 6, 8]),
    "categorical": ("a,price\n2,1\n3+,5\n2,2\n", {"categorical": "a"}, [0, 1, 0]),
    "exclude": ("a,b,price\n4,1,1\n9,x,5\n8,7,2\n", {"exclude": "b"}, [4, 9, 8]),
}


@pytest.mark.parametrize("option", SETTLED)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, option):
    content, options, column = SETTLED[option]
    with pytest.raises(ValueError, match=f"`{option}`"):
        read(content)
    assert read(content, **options).X[:, 0].tolist() == column


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("größe", "cp1252"), ("długość", "cp1250"), ("вес", "cp1251"), ("体重", "gbk")],
)
def test_a_code_page_is_never_guessed(read, name, encoding):
    content = CLEAN.replace("größe", name).encode(encoding)
    with pytest.raises(ValueError, match=r"not text in UTF-8 .* `encoding`"):
        read(content)
    assert read(content, encoding=encoding).names[0] == name


def test_the_separator_and_the_header_can_be_named(read):
    text = lines("a:b:c:price", HEADER, *ROWS).replace(",", ":")
    assert_is_clean(read(text, sep=":", header_row=2))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (HEADER, "no rows"),
        (lines(HEADER, *ROWS[:2]), "Too few rows"),
        (CLEAN.replace("price", "prices"), "Did you mean 'prices'"),
        (CLEAN.replace("rooms", "price"), "Several columns"),
        ("a,price\n4,1,5\n9,2,5\n7,3,25\n", "Row 2 has 3 cells"),
        (lines(*ROWS), "`header_row`"),
        (CLEAN.replace("64,7,east", "64,east"), "Row 5 has 3 cells"),
        (CLEAN.replace("70.75", "70,75"), "Row 4 has 5 cells"),
        (CLEAN.replace("\n64", "\n\n6o4"), "row 6 has '6o4'"),
        (CLEAN.replace("64", "inf"), "row 5 has 'inf'"),
        (CLEAN.replace("64", "64%"), "row 5 has '64%'"),
        (bytes(range(256)) * 9, "not text"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_oddities_far_below_the_sampled_rows_still_count(read):
    body = "a,price\n" + "".join(f"{i % 7},{i % 11}\n" for i in range(3000))
    assert read(body + "−4,1\n").X[-1, 0] == -4
    with pytest.raises(ValueError, match="row 3002 has 'four'"):
        read(body + "four,1\n")
    with pytest.raises(ValueError, match="3002"):
        read(body + "4,5,1\n")


def test_a_file_past_a_limit_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 4)
    monkeypatch.delattr(pd, "read_csv")
    with pytest.raises(ValueError, match="5 rows; the limit is 4"):
        read(CLEAN)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nothing\.csv"):
        design_of(tmp_path / "nothing.csv", "y", None, Options())


@pytest.mark.parametrize("first", ['"east', 'east"', '"'])
@pytest.mark.parametrize("second", ['"west', 'west"', "west"])
def test_a_stray_quotation_mark_swallows_no_row(read, first, second):
    text = CLEAN.replace("2,east", f"2,{first}").replace("1,west", f"1,{second}")
    design = read(text, as_written="side")  # or a lone mark would be asked about, as a ditto
    assert (design.X[:, :2].tolist(), design.y.tolist()) == ([row[:2] for row in X], Y)


def test_a_quoted_cell_may_hold_lines_and_separators(read):
    remarks = ['"one\n\ntwo, 2, 2, and, 2"', '"a, b"', '"5"" nails"', '"x\ny"', "z"]
    rows = (f"{remark},{row}" for remark, row in zip(remarks, ROWS, strict=True))
    assert_is_clean(read(lines(f'"the\nremark",{HEADER}', *rows)))


@pytest.mark.parametrize("sep", ["\t", ",", "|"])
def test_a_point_beside_larger_whole_numbers_is_asked_about(read, sep):
    small = "".join(f"{900 + i % 50},{i % 7}\n" for i in range(300))
    content = f"a,price\n{small}1.222,3\n".replace(",", sep)
    with pytest.raises(ValueError, match=r"'1\.222' in the column 'a' .* `decimal`"):
        read(content)
    assert read(content, decimal=",").X[-1, 0] == 1222
    assert read("a,price\n1.125,1\n2,5\n3.375,2\n".replace(",", sep)).X[0, 0] == 1.125


def test_a_label_does_not_settle_the_decimal_mark_of_another_column(read):
    with pytest.raises(ValueError, match=r"'1\.222' .* `decimal`"):
        read("style;area;price\n1.5Fin;940;1\n2Story;1.222;5\n2Story;870;2\n")


def test_the_index_of_a_parquet_file_is_read_as_columns(tmp_path):
    path = tmp_path / "flats.parquet"
    pd.read_csv(io.StringIO(CLEAN), index_col="größe").to_parquet(path)
    assert_is_clean(design_of(path, "price", None, Options()))


@pytest.mark.parametrize("header_row", [None, 0])
def test_a_file_with_no_header_has_numbered_columns(read, header_row):
    design = read(lines(*ROWS), target="4", header_row=header_row)
    assert (design.names, design.X.tolist(), design.y.tolist()) == (["1", "2", "3=west"], X, Y)


@pytest.mark.parametrize("target", ["1200.5", "east"])
def test_a_row_of_data_is_not_taken_for_the_header(read, target):
    with pytest.raises(ValueError, match=r"Row 1 looks like data.*`header_row`"):
        read(lines(*ROWS), target=target)


def test_a_flag_on_most_cells_is_named(read):
    with pytest.raises(ValueError, match=r"row 3 has '47\.2 b' where row 2 has '69\.1'"):
        read("a\tprice\n69.1\t1\n47.2 b\t2\n40 b\t4\n3.5 b\t3\n")


def test_blank_rows_count_towards_no_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    assert_is_clean(read(CLEAN + ",,,\n" * 10_000))
