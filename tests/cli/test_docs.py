"""Every link and image of the manual leads somewhere."""

import re
import unittest

from helper import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def read_prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def list_links(page):
    text = re.sub(r"`[^`\n]*`", "", read_prose(page))
    found = re.findall(r"\]\(([^)\s]+)\)", text) + re.findall(r'(?:src|href)="([^"]+)"', text)
    return [link for link in found if "://" not in link]


def list_anchors(page):
    return {
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in re.findall(r"^#+ (.*)", read_prose(page), flags=re.M)
    }


class Links(unittest.TestCase):
    def test_links_resolve(self):
        for page in PAGES:
            for link in list_links(page):
                name, _, anchor = link.partition("#")
                target = page.parent / name if name else page
                with self.subTest(page=page.name, link=link):
                    self.assertTrue(target.exists())
                    if anchor and target.suffix == ".md":
                        self.assertIn(anchor, list_anchors(target))

    def test_every_page_is_linked(self):
        linked = {
            (page.parent / link.partition("#")[0]).resolve()
            for page in PAGES
            for link in list_links(page)
        }
        self.assertEqual([page.name for page in ROOT.glob("docs/*/*.md") if page not in linked], [])


if __name__ == "__main__":
    unittest.main()
