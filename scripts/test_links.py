"""Checks that each link in the Markdown files leads somewhere, and that the book has every page of the manual."""

import functools
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT: Path = Path(__file__).resolve().parents[1]
MANUAL: Path = ROOT / "docs"


@functools.cache
def tokens(page: Path) -> list[Token]:
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def anchors(page: Path) -> set[str]:
    headings = (tokens(page)[index + 1] for index, token in enumerate(tokens(page)) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.content.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[str]:
    inline = (child for token in tokens(page) for child in token.children or [])
    return [str(address) for child in inline if (address := child.attrGet("href") or child.attrGet("src"))]


def faults(page: Path) -> Iterator[str]:
    for link in links(page):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = (page.parent / unquote(address.path)).resolve() if address.path else page
        if not target.exists():
            yield f"{link} does not exist"
        elif address.fragment and unquote(address.fragment) not in anchors(target):
            yield f"{link} names no heading"
        elif page.parent == MANUAL and not target.is_relative_to(MANUAL):
            yield f"{link} leads out of the book"
    if page.parent == MANUAL and page.name not in ["SUMMARY.md", *links(MANUAL / "SUMMARY.md")]:
        yield "SUMMARY.md does not list it"
    for example in re.findall(r'<div data-example="(\w+)">', page.read_text()):
        if f"'{example}|" not in (ROOT / "scripts/gallery").read_text():
            yield f"scripts/gallery does not build {example}"


def main() -> None:
    pages = subprocess.check_output(["git", "ls-files", "*.md"], cwd=ROOT, text=True).splitlines()
    found = [f"{page}: {fault}" for page in pages for fault in faults(ROOT / page)]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
