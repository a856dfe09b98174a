"""The docs lead somewhere, and match the code."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text())]
    broken = []
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.name}: {link}")
    assert (len(links) > 50, broken) == (True, [])


def test_the_diagram_has_the_layers_that_are_enforced():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    orders = [" > ".join(contract["layers"]) for contract in contracts if "containers" in contract]
    diagram = (ROOT / "docs/contributing.md").read_text()
    for order in orders:
        drawn = re.sub(r"^backup :.*? >", "platforms >", order).removesuffix(" > const | engine").replace(" |", ",")
        assert drawn in diagram
    assert len(orders) == 3
