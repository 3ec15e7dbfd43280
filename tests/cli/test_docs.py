import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]  # test_labs.py has the labs.
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def test_the_key_reference_is_current(mpesim):
    assert (ROOT / "docs/keys.md").read_text() == mpesim("list", "keys").stdout


@every_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


@pytest.mark.heavy
@every_page
def test_commands_run(mpesim, page):
    """A command that is meant to fail ends in a comment such as `# exits 3`."""
    (mpesim.folder / "docs").symlink_to(ROOT / "docs")
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            if not line.startswith("mpesim "):
                continue
            command, _, target = line.partition(" > ")
            status = re.search(r"# exits (\d)", line)
            words = shlex.split(command, comments=True)[1:]
            printed = mpesim(*words, status=int(status[1]) if status else 0).stdout
            if target:
                mpesim.write(printed, target.split()[0])


@every_page
def test_whole_configs_are_valid(mpesim, page):
    for block in blocks(page, "yaml"):
        if re.search(r"^nodes:", block, re.MULTILINE) and "input:" not in block:
            mpesim("check", mpesim.write(block))


CHECKED = re.compile(r"checked by (\S+): (\w+)")
NOT_RESULTS = re.compile(
    r"not results: (settings|limits|definitions|published figures|host timings)"
)
# A cell that starts with a number, or has a decimal, a percentage or thousands.
NUMERIC = re.compile(r"^(About )?[-+]?\d|(?<![\w.])\d+(\.\d|%|,\d{3})")


def is_of_numbers(cells):
    """Whether a cell has numbers alone, or half of a column is numeric."""
    rows = [[re.sub(r"`.*?`|\]\(.*?\)", "code", cell) for cell in row] for row in cells[1:]]
    return any(re.fullmatch(r"\W*\d[\W\d]*", cell) for row in rows for cell in row) or any(
        2 * sum(bool(NUMERIC.search(cell)) for cell in column) >= len(column)
        for column in zip(*rows, strict=True)
    )


def fault_of(comment, cells):
    if checked := CHECKED.fullmatch(comment):
        source = (ROOT / checked[1]).read_text()
        test = re.search(rf"^( *def |TEST.*, ){checked[2]}\b", source, re.MULTILINE)
        return None if test else "there is no such test"
    if NOT_RESULTS.fullmatch(comment) or not is_of_numbers(cells):
        return None
    return "it needs a comment before it; see Tables of results in docs/validation.md"


def test_a_table_of_numbers_names_its_test_or_says_that_it_has_no_results(doc_tables):
    written = [table for table in doc_tables if table.page.name != "keys.md"]
    faults = [(it.page.name, it.cells[0], fault_of(it.comment, it.cells)) for it in written]
    assert [fault for fault in faults if fault[-1]] == []


@pytest.mark.parametrize(
    ("comment", "cell"),
    [
        ("", "21"),
        ("", "It gains 12% here"),
        ("not results: trust us", "-1.9"),
        ("checked by tests/cli/test_docs.py: test_nothing", "21"),
    ],
)
def test_an_unchecked_table_is_caught(comment, cell):
    assert fault_of(comment, [["Algorithm", "Cycles"], ["`ap`", cell]])
