# SPDX-License-Identifier: MIT
"""Checks the Markdown pages of the source tree that is its argument, and prints what is wrong with them."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TOP = Path(sys.argv[1]).resolve()
README = TOP / "README.md"
PAGES = [README, TOP / "NEWS.md", *sorted(TOP.glob("doc/*.md"))]
EXAMPLE_ENDINGS = {".c", ".cpp", ".cu", ".f90", ".py"}
EXAMPLES = sorted(path for path in (TOP / "doc/examples").iterdir() if path.suffix in EXAMPLE_ENDINGS)

FENCE = re.compile(r"^ *```(.*?)\n(.*?)^ *```$", re.M | re.S)
# Commands, their output, and formulas.
NOT_CODE = {"", "sh", "text"}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def files_under(*folders: str) -> list[Path]:
    """A build in the source tree leaves files there too, which are large or not text."""
    paths = [path for folder in folders for path in (TOP / folder).rglob("*") if path.is_file()]
    return [path for path in paths if path.stat().st_size < 100_000 and b"\0" not in path.read_bytes()]


def prose(page: Path) -> str:
    return FENCE.sub("", read(page))


def links(page: Path) -> Iterator[tuple[Path, str]]:
    for path, anchor in re.findall(r"\]\((?!https?:)([^()# ]*)#?([^() ]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


def check_links(page: Path) -> Iterator[str]:
    for path, anchor in links(page):
        if not path.exists():
            yield f"links to {path}, which does not exist"
        elif anchor and anchor not in anchors(path):
            yield f"links to #{anchor}, which is no heading of {path.name}"


def check_code(page: Path, examples: list[Path]) -> Iterator[str]:
    """Each paragraph of a block of code is adjacent lines of an example, or of a source that the page links to."""
    linked = [path for path, _ in links(page) if path.is_file() and path.suffix != ".md"]
    sources = [unindented(read(path)) for path in examples + linked]
    for language, block in FENCE.findall(read(page)):
        for paragraph in block.split("\n\n") if language not in NOT_CODE else []:
            if not any(unindented(paragraph) in source for source in sources):
                yield f"has code that is in no example:\n{paragraph}"


def check_names(page: Path, known: set[str]) -> Iterator[str]:
    for name in sorted(set(re.findall(r"`(hiplaunch_\w+|HIPLAUNCH_\w+)[`(=]", prose(page))) - known):
        yield f"speaks of {name}, which the sources do not have"


def check_index() -> Iterator[str]:
    listed = {path for path, _ in links(README)}
    yield from (f"README.md does not link to {page.name}" for page in PAGES[1:] if page not in listed)


def check_examples() -> Iterator[str]:
    scripts = "".join(read(path) for path in files_under("tests") if path.suffix == ".sh")
    linked = {path for page in PAGES for path, _ in links(page)}
    for example in EXAMPLES:
        if not re.search(rf"examples/{example.stem}(?![\w-])", scripts):
            yield f"no test runs {example.name}"
        if example not in linked:
            yield f"no page links to {example.name}"


def main() -> int:
    examples = files_under("doc/examples")
    sources = examples + files_under("include", "lib", "tools", "tests", "bench", "build-aux", "m4")
    known = {name for path in sources for name in re.findall(r"(?i)hiplaunch_\w+", read(path))}
    problems = [*check_index(), *check_examples()]
    for page in PAGES:
        for what in [*check_links(page), *check_code(page, examples), *check_names(page, known)]:
            problems.append(f"{page.name} {what}")
    print(*problems, f"{len(PAGES)} pages and {len(EXAMPLES)} examples have {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
