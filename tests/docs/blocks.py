"""The manual's pages, and the fenced blocks on them."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]

# The pages about the npm package need that package, so web/tests follows their blocks instead.
NPM_PAGES = ("npm", "npm-runtime", "studio", "tutorial", "vite")


@dataclass(frozen=True)
class Block:
    page: str
    heading: str
    language: str
    text: str

    @property
    def place(self):
        return self.page, self.heading

    @property
    def builds_inlay(self):
        return self.language == "sh" and self.text.startswith(("scripts/", "cmake "))


def blocks_of(page):
    heading = ""
    for match in re.finditer(r"^#+ (.*?)$|^```(\w*)\n(.*?)^```$", page.read_text(), re.M | re.S):
        if match[1] is not None:
            heading = match[1]
        else:
            yield Block(page.stem, heading, match[2], match[3])


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)
