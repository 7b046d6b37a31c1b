import re

import pytest

from testkit.tools import CHECKOUT


@pytest.mark.parametrize(
    ("folder", "others"), [("tests", "benchmarks"), ("benchmarks", "tests"), ("testkit", "tests|benchmarks")]
)
def test_tests_and_benchmarks_share_only_the_test_kit(folder, others):
    importing = re.compile(rf"^\s*(from|import) ({others})\b", re.MULTILINE)
    assert [path for path in (CHECKOUT / folder).rglob("*.py") if importing.search(path.read_text())] == []


def test_the_docs_link_only_to_pages_and_headings_that_exist():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

    pages = [*CHECKOUT.glob("*.md"), *(CHECKOUT / "docs").glob("*.md"), *(CHECKOUT / "hardware").rglob("*.md")]
    links = [
        (page, *link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    targets = [(page.name, page.parent / path if path else page, anchor) for page, path, anchor in links]
    broken = [each for each in targets if not each[1].exists() or (each[2] and each[2] not in anchors(each[1]))]
    assert (len(links) > 50, broken) == (True, [])
