"""Spreadsheets, written as the programs write them, but with nothing that a reader does not need."""

import io
import zipfile
from datetime import date, time
from xml.sax.saxutils import escape

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _letters(column):
    return (_letters(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


def _cell(place, value):
    if isinstance(value, date):
        return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, time):
        return f'<c r="{place}" s="2"><v>{(value.hour * 60 + value.minute) / 1440}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
    return f'<c r="{place}"><v>{value}</v></c>'


def xlsx(sheets, merged=(), extra=""):
    """`sheets` has the rows of each sheet by its name, and `merged` has ranges such as B1:C1."""
    files, numbers = {}, range(1, len(sheets) + 1)
    for number, rows in zip(numbers, sheets.values(), strict=True):
        lines = (
            f'<row r="{y}">{"".join(_cell(f"{_letters(x)}{y}", value) for x, value in enumerate(row))}</row>'
            for y, row in enumerate(rows, 1)
        )
        merges = "".join(f'<mergeCell ref="{one}"/>' for one in merged)
        body = f"<sheetData>{''.join(lines)}{extra}</sheetData><mergeCells>{merges}</mergeCells>"
        files[f"xl/worksheets/sheet{number}.xml"] = f"<worksheet {_MAIN}>{body}</worksheet>"
    names = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in zip(numbers, sheets, strict=True)
    )
    links = "".join(
        f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in numbers
    )
    formats = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 14, 20))
    book = f'<Relationship Id="r1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            **files,
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": f"<styleSheet {_MAIN}><cellXfs>{formats}</cellXfs></styleSheet>",
        }
    )


def ods(rows):
    """A cell is text, or text and the number of columns that it is merged over."""

    def cell(value):
        text, span = value if isinstance(value, tuple) else (value, 1)
        opening = f'<table:table-cell table:number-columns-spanned="{span}" office:value-type="string">'
        return f"{opening}<text:p>{text}</text:p></table:table-cell>" + "<table:covered-table-cell/>" * (
            span - 1
        )

    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"'
        for one in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="One">{body}</table:table>'
    table = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{table}</office:document-content>",
        }
    )
