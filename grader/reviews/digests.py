"""The digest of an answer, by which a review of an earlier version is recognized."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from grader.course.layout import to_filename
from grader.util.source import find_dependencies


def list_answer_files(exercise_name: str, files: Mapping[str, bytes]) -> list[str]:
    """Return the exercise's filename and those that it imports, or none if it is absent."""
    filename = to_filename(exercise_name)
    if filename not in files:
        return []
    return [filename, *sorted(set(find_dependencies(files, filename)) - {filename})]


def compute_answer_digests(
    exercise_names: Iterable[str], files: Mapping[str, bytes], notebooks: Mapping[str, bytes]
) -> dict[str, str]:
    """Return the digest of each answer in `files`, by exercise. Review files store these.

    `notebooks` has the original of each of `files` that was converted. It is hashed instead, since
    a marker also reads its text and plots.
    """
    digests = {}
    for name in exercise_names:
        if filenames := list_answer_files(name, files):
            hasher = blake2b(digest_size=8)
            for filename in filenames:
                content = notebooks.get(filename, files[filename]).replace(b"\r\n", b"\n")
                hasher.update(len(content).to_bytes(8, "big") + content)
            digests[name] = hasher.hexdigest()
    return digests
