"""The tools use the tests' helpers, so the tests may not use the tools."""

import re

from tests.processes import ROOT


def test_nothing_in_tests_imports_or_runs_a_tool():
    a_tool = re.compile(r"""^\s*(from|import) tools\b|["']tools\.""", re.MULTILINE)
    sources = (ROOT / "tests").rglob("*.py")
    assert [path for path in sources if a_tool.search(path.read_text("utf-8"))] == []
