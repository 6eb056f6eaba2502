import os

import pytest

from smartalarmd.protocol import Refused
from smartalarmd.storage.textfile import decode, read_text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_editors_file_reads_the_same(tmp_path, encoding, newline):
    (tmp_path / "file").write_text("name\nRéveil 😴\n", encoding, newline=newline)
    assert read_text(str(tmp_path / "file")) == "name\nRéveil 😴\n"


@pytest.mark.parametrize(
    "data", [b"a\r\nR\xe9veil", b"a\rR\xe9veil", "\ufeff上\n\ud800a".encode("utf-16-le", "surrogatepass")]
)
def test_a_bad_byte_is_reported_with_its_line(data):
    with pytest.raises(Refused, match=r"file, line 2: .* Save it as UTF-8"):
        decode(data, "file")


def test_the_limit_is_20_mib():
    largest = b"a" * 20 * 2**20
    assert len(decode(largest, "file")) == len(largest)
    with pytest.raises(Refused, match="20 MiB"):
        decode(largest + b"a", "file")


@pytest.mark.parametrize("name", ["missing", ".", "a\0b"])
def test_what_cannot_be_read_is_refused_and_leaves_nothing_open(tmp_path, name):
    open_before = len(os.listdir("/dev/fd"))
    with pytest.raises(Refused, match="Cannot read"):
        read_text(f"{tmp_path}/{name}")
    assert len(os.listdir("/dev/fd")) <= open_before


def test_a_pipe_with_no_writer_is_empty(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert read_text(str(tmp_path / "pipe")) == ""
