"""What the command is told when its cluster fails."""

import io
import json
from unittest.mock import Mock

import pytest

from mpesim.helpers.dask_link import serve


@pytest.mark.parametrize(
    ("error", "reason"), [(TimeoutError(), "TimeoutError"), (RuntimeError("no disk"), "no disk")]
)
def test_a_failure_is_told_by_its_text_or_else_its_type(tmp_path, error, reason):
    client, answers = Mock(submit=Mock(side_effect=error)), io.BytesIO()
    serve(client, io.BytesIO(json.dumps({"folder": str(tmp_path)}).encode()), answers)
    assert json.loads(answers.getvalue()) == f"the cluster failed: {reason}"
