"""Tells a spreadsheet from the other things that a source may hold.

It goes by the content, and not the name.
"""


def is_sheet(data: bytes) -> bool:
    """Anything is tried as one that is not iCalendar, JSON, a web page or empty.

    Those have errors of their own.
    """
    if data.startswith(b"PK\x03\x04"):
        return True
    text = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    has_cells = any(separator in text for separator in (b",", b";", b"\t"))
    return has_cells and not text.startswith((b"{", b"[", b"<")) and b"BEGIN:V" not in text.upper()
