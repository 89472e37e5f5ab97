import doctest
import re
import subprocess
import sys

import pytest

from tests.support.machine import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def test_the_librarys_examples_give_what_they_show():
    result = doctest.testfile(str(CHECKOUT / "docs/library.md"), False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_library_needs_no_other_package():
    subprocess.run([sys.executable, "-S", "-c", "import rules.registry"], cwd=CHECKOUT, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
