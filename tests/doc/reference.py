# SPDX-License-Identifier: MIT
"""Checks what Doxygen made of the headers: reference.py OUTPUT-FOLDER VERSION-SCRIPT.

Doxygen itself warns of a name with no comment. This asks more of each function and function-like macro: that its
comment, or its header's, gives its errors, whether it waits, and its thread safety.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

OUTPUT, VERSION_SCRIPT = Path(sys.argv[1]), Path(sys.argv[2])
TOPICS = {"Errors", "Waits", "Thread safety"}
ALL_TOPICS = "Errors, waiting and thread safety"

COMPOUNDS = [node for path in sorted(OUTPUT.glob("xml/*.xml")) for node in ElementTree.parse(path).iter("compounddef")]
MEMBERS = {member.get("id"): member for node in COMPOUNDS for member in node.iter("memberdef")}


def file_of(node: Element) -> str:
    return node.findall("location")[0].attrib["file"]


HEADERS = {file_of(node): node for node in COMPOUNDS if node.get("kind") == "file"}


def topics_of(node: Element, referrers: tuple[Element, ...] = ()) -> set[str]:
    """A comment that refers to another function's has the topics which that one has."""
    topics = {"Errors"} if node.findall("detaileddescription//parameterlist[@kind='retval']") else set()
    for section in node.findall("detaileddescription//simplesect[@kind='par']"):
        title, other = section.findtext("title", ""), section.find("para/ref")
        if title != ALL_TOPICS:
            topics.add(title)
        elif other is None:
            topics |= TOPICS if "cannot fail" in "".join(section.itertext()) else set()
        elif node not in referrers:
            topics |= topics_of(MEMBERS[other.get("refid")], (*referrers, node))
    return topics


def is_callable(member: Element) -> bool:
    kind = member.get("kind")
    return member.get("prot") == "public" and (kind == "function" or kind == "define" and bool(member.findall("param")))


def check_comments(callables: list[Element]) -> Iterator[str]:
    for member in callables:
        missing = TOPICS - topics_of(member) - topics_of(HEADERS[file_of(member)])
        if missing:
            yield f"{file_of(member)}: {member.findtext('name')} lacks: {', '.join(sorted(missing))}"


def check_exports(callables: list[Element]) -> Iterator[str]:
    exported = set(re.findall(r"(hiplaunch_\w*[^_\W]);", VERSION_SCRIPT.read_text()))
    for name in sorted(exported - {member.findtext("name") for member in callables}):
        yield f"{name} is exported, and is not in the manual"


def check_pages() -> Iterator[str]:
    """Doxygen gives no warning where it takes markup for text."""
    for page in sorted(OUTPUT.glob("html/*.html")):
        text = re.sub(r'<div class="line">.*|<code>.*?</code>', "", page.read_text(encoding="utf-8"))
        for markup in re.findall(r"`|\]\(|\{#|@ref|\|-{3}|&amp;[lg]t;|&lt;/?tt&gt;|&lsquo;|&[mn]dash;|ilinebr", text)[:1]:
            yield f"{page.name} shows the markup {markup}"


def main() -> int:
    callables = [member for member in MEMBERS.values() if is_callable(member)]
    problems = [*check_comments(callables), *check_exports(callables), *check_pages()]
    print(*problems, f"{len(callables)} functions and macros have {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
