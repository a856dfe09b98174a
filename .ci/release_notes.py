"""Prints a release's part of the changelog, or says why the tree cannot be released.

Run it in the repository's root: release_notes.py TAG REPOSITORY_URL
"""

import json
import re
import sys
from pathlib import Path


def main(tag: str, url: str) -> None:
    manifest = json.loads(Path("custom_components/meanwhile/manifest.json").read_text(encoding="utf-8"))
    version, changelog = manifest["version"], Path("CHANGELOG.md").read_text(encoding="utf-8")
    notes = re.search(rf"^## {re.escape(version)} \(\d{{4}}-\d\d-\d\d\)\n(.*?)(?=^## |\Z)", changelog, re.M | re.S)
    needs = {
        f"the tag must be v{version}": tag == f"v{version}",
        f"CHANGELOG.md needs a heading '## {version} (YYYY-MM-DD)'": notes,
        f"manifest.json: documentation must begin with {url}": manifest["documentation"].startswith(url),
        f"manifest.json: issue_tracker must be {url}/issues": manifest["issue_tracker"] == f"{url}/issues",
        "manifest.json: codeowners must name a GitHub account, like @name": manifest["codeowners"],
    }
    if not (notes and all(needs.values())):
        sys.exit("\n".join(need for need, met in needs.items() if not met))
    print(notes[1].strip())


if __name__ == "__main__":
    main(*sys.argv[1:])
