"""Every shipped config and lab gives, byte for byte, the rows and events of a release."""

import os

import pytest
from digests import ROOT, digests_of, expected, lay_out

PROGRAM = (ROOT / os.environ.get("MPESIM", "build/bin/mpesim")).resolve()
STUDIES = expected()


@pytest.mark.parametrize("study", STUDIES)
def test_it_gives_what_the_release_gave(study, tmp_path):
    lay_out(tmp_path)
    for words, gives in STUDIES[study].items():
        assert digests_of(PROGRAM, tmp_path, words, gives.get("columns")) == gives, words
