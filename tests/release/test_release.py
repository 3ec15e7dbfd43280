"""Every shipped config and lab gives, byte for byte, the rows and events of a release."""

import json
import os
from collections import defaultdict
from pathlib import Path

import pytest
from digests import ROOT, digests_of, lay_out

PROGRAM = (ROOT / os.environ.get("MPESIM", "build/bin/mpesim")).resolve()

STUDIES = defaultdict(list)
for path in sorted(Path(__file__).parent.glob("*.jsonl")):
    for entry in map(json.loads, path.read_text().splitlines()):
        STUDIES[f"{path.stem}-{entry['study']}"].append(entry)


@pytest.mark.parametrize("study", STUDIES)
def test_it_gives_what_the_release_gave(study, tmp_path):
    lay_out(tmp_path)
    for entry in STUDIES[study]:
        words, released = entry["words"], entry["gives"]
        assert digests_of(PROGRAM, tmp_path, words, released.get("columns")) == released, words
