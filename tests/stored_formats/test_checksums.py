from hashlib import sha256

from stored_formats.support import DATA


def test_stored_files_are_unmodified():
    """A search and replace that also rewrote `data/` would hide a format change."""
    lines = (DATA.parent / "SHA256SUMS").read_text("utf-8").splitlines()
    expected = {name: digest for digest, name in (line.split("  ") for line in lines)}
    actual = {
        path.relative_to(DATA).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in DATA.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert actual == expected
