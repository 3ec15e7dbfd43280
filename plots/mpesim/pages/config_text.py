"""A run's config as YAML that runs again, without the values that no point has."""

import json
import re
from collections.abc import Iterator, Sequence

from mpesim.results.study import Study, Values, covers

PLAIN = re.compile(r"[A-Za-z_][\w.]*|[1-9]\d*|0", re.ASCII)
STUDY_KEYS = ("cases", "sweep", "baseline", "plot")


def config_text(study: Study) -> str:
    cases = list(study.cases.values())
    named = {key for case in cases for key in case}
    in_every_case = [
        key for key in named if all(any(covers(it, key) for it in own) for own in cases)
    ]
    kept = _without(study.config, [*study.config.get("sweep", {}), *in_every_case], "")
    return "".join(f"{line}\n" for line in _lines(kept, ""))


def _without(section: Values, keys: Sequence[str], prefix: str) -> Values:
    kept = {}
    for name, value in section.items():
        key = prefix + name
        if isinstance(value, dict) and value and key not in (*STUDY_KEYS, *keys):
            if rest := _without(value, keys, f"{key}."):
                kept[name] = rest
        elif key not in keys:
            kept[name] = value
    return kept


def _lines(section: Values, indent: str) -> Iterator[str]:
    for key, value in section.items():
        name = key if PLAIN.fullmatch(key) else _flow(key)
        if isinstance(value, dict) and value:
            yield f"{indent}{name}:"
            yield from _lines(value, indent + "  ")
        elif isinstance(value, list) and value and all(isinstance(it, dict | list) for it in value):
            yield f"{indent}{name}:"
            yield from (f"{indent}  - {_flow(it)}" for it in value)
        else:
            yield f"{indent}{name}: {_flow(value)}"


def _flow(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
