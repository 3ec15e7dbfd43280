"""What ran, in words for a reader who has not seen the config or the manual."""

from collections.abc import Iterator
from typing import Any

from mpesim.pages.config_text import STUDY_KEYS
from mpesim.pages.measures import Comparison
from mpesim.program import answer
from mpesim.results.cells import cell_of
from mpesim.results.folder import Results
from mpesim.results.selection import combinations
from mpesim.results.study import Study, Values, covers
from mpesim.results.wording import MAX_NAME_LENGTH, Wording
from mpesim.text import in_sentence, listed, quantity, shorten

MAX_VALUES = 16
MAX_CASES = 64
MAX_CHANGES = 64
MAX_SETTINGS_LENGTH = 400
WORKLOADS = {
    "broadcast": "a broadcast, in which one node's message goes to all the others",
    "collective": "a collective operation, in which all the nodes take part",
    "program": "a program of messages and computation on each node",
    "mpi": "an MPI program, with a rank on each node",
    "cipher": "a cipher job that is shared among the cores",
    "packets": "packets that queue for CPUs, which encrypt them",
    "traffic": "synthetic traffic, in which nodes send packets over the interconnect",
}
PHRASES = {
    "nodes": "{} node{s}",
    "bus.topology": "a {} interconnect",
    "bus.clock": "a bus clock of {}",
    "broadcast.algorithm": "the algorithm {}",
    "broadcast.size": "a message of {}",
    "collective.operation": "the operation {}",
    "collective.algorithm": "the algorithm {}",
    "collective.size": "blocks of {}",
    "program.goal": "the schedule {}",
    "mpi.program": "the program {}",
    "mpi.bcast": "the broadcast {}",
    "cipher.algorithm": "the cipher {}",
    "cipher.mode": "the mode {}",
    "cipher.size": "{} of data",
    "cipher.messages": "{} message{s}",
    "cipher.partition": "the partition {}",
    "cipher.memory": "{} memory",
    "cipher.rekey.every": "a new key every {} cycle{s}",
    "packets.count": "{} packet{s}",
    "packets.size": "packets of {}",
    "packets.allocation": "{} allocation of CPUs",
    "cores.clock": "cores at {}",
    "power.chip": "the power of the chip {}",
    "random_busy.count": "{} random node{s} still busy with earlier transfers",
    "random_busy.fraction": "a random {} of the nodes still busy with earlier transfers",
    "traffic.pattern": "{} traffic",
    "traffic.rate": "a load of {} word{s} a node a cycle",
    "traffic.flows": "the flows {}",
    "traffic.trace": "the packets of {}",
    "max_cycles": "a limit of {} cycle{s}",
}
PATTERN_KEYS = ("traffic.pattern", "traffic.rate")
TABLE_KEYS = ("traffic.flows", "traffic.trace")
NO_BARRIER = (
    "There is no barrier: in an algorithm of single transfers, each node starts as soon as it is "
    "free, without waiting for the busy ones. A chain keeps its own rule."
)
TOPICS = {
    "broadcast.algorithm": "broadcasts",
    "cipher.rekey.algorithm": "broadcasts",
    "mpi.bcast": "broadcasts",
    "collective.operation": "collectives",
    "collective.algorithm": "collectives",
    "bus.topology": "topologies",
    "bus.arbiter": "arbiters",
    "traffic.pattern": "patterns",
    "cipher.partition": "partitions",
    "power.chip": "chips",
}
OUTCOMES = {
    "saturated": "More traffic was offered than could be carried, so its backlog kept growing",
    "deadlock": "Nodes waited for messages that could never come",
    "corrupt": "A node ended with the wrong bytes",
    "limit": "The point was stopped at a limit of cycles or of time",
    "crashed": "The process that simulated the point died",
}


def setup(results: Results, wording: Wording) -> list[str]:
    """The workload, what all its points share, and what changes among them."""
    study = results.study
    kinds = [it for name, it in WORKLOADS.items() if study.varies(name) or name in study.config]
    time = " Its time runs until the last node is done." * results.is_timed
    shared = list(_shared(results))
    changed = list(_changed(study))
    subject = "Every point" if results.outcomes.total() > 1 else "It"
    sentences = [
        f"This is a simulation of {', beside '.join(kinds)}.{time}" * bool(kinds),
        f"{subject} has {listed(shared, len(shared))}." * bool(shared),
        f"The config also sets {listed(changed, MAX_CHANGES)}." * bool(changed),
        NO_BARRIER * (_common(study, "broadcast.barrier") is False),
        *(_swept(results, wording, key) for key in results.names("key")),
        _baselines(study, wording) * results.is_timed,
    ]
    return [it for it in sentences if it]


def _baselines(study: Study, wording: Wording) -> str:
    if not study.baselines:
        return ""
    if not study.baseline or len(study.baselines) < len(study.cases):
        return "The table of cases gives the baseline that each is set against, if it has one."
    changes = [
        f"in the case {wording.value(key, value)}"
        if key == "case"
        else f"with {_noun(wording, key)} {shorten(cell_of(value), MAX_NAME_LENGTH)}"
        for key, value in study.baseline.items()
    ]
    return f"Each point is set against a baseline: the same point, {listed(changes)}."


def _noun(wording: Wording, key: str) -> str:
    return "algorithm" if key.endswith(".algorithm") else in_sentence(wording.label(key))


def _common(study: Study, key: str) -> Any:  # noqa: ANN401
    """What a key is at every point, or None if it varies or is unset."""
    return None if study.varies(key) else study.value(key, {"case": next(iter(study.cases), "")})


def _is_replaced(study: Study, key: str) -> bool:
    """Whether flows or a trace take the place of this key at some point."""
    return key in PATTERN_KEYS and any(study.varies(it) or _common(study, it) for it in TABLE_KEYS)


def _changed(study: Study) -> Iterator[str]:
    """The shared settings that are not at their defaults, and that have no words of their own."""
    if not (schema := answer("schema")):
        return
    told = ["name", "program.per_node", *STUDY_KEYS, *PHRASES]
    told += ["busy"] * (not study.varies("busy"))
    sections = [study.config, next(iter(study.cases.values()), {})]
    for key in dict.fromkeys(key for it in sections for key in _dotted(it)):
        default = schema["definitions"].get(key, {}).get("default")
        is_told = any(covers(it, key) for it in told)
        if not is_told and (value := _common(study, key)) not in (None, default):
            yield f"{key} = {shorten(cell_of(value), MAX_NAME_LENGTH)}"


def _dotted(section: Values, prefix: str = "") -> Iterator[str]:
    for name, value in section.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{name}.")
        else:
            yield prefix + name


def _shared(results: Results) -> Iterator[str]:
    study = results.study
    for key, phrase in PHRASES.items():
        if (value := _common(study, key)) is not None and not _is_replaced(study, key):
            text = (
                f"{value:,}" if isinstance(value, int) else shorten(cell_of(value), MAX_NAME_LENGTH)
            )
            text = quantity(value, "bytes") if key.endswith(".size") else text
            yield phrase.format(text, s="s" * (value != 1))
    if busy := _common(study, "busy"):
        nodes = [f"node {node} for {quantity(size, 'bytes')}" for node, size in busy.items()]
        yield f"an earlier transfer that still holds {listed(nodes, 4)}"


def _swept(results: Results, wording: Wording, key: str) -> str:
    values = wording.values([key], combinations(results.points, [key]))
    if len(values) == 1:
        return f"{wording.label(key)} is {values[0]}."
    if key == "case":
        return f"The cases are {listed(values, MAX_VALUES)}."
    what = f"The sweep varies {in_sentence(wording.label(key))}"
    axis = results.study.config.get("sweep", {}).get(key)
    has_all = results.is_whole or (isinstance(axis, list) and len(axis) == len(values))
    if len(values) <= MAX_VALUES and has_all:
        return f"{what}: {listed(values, MAX_VALUES)}."
    count = f", in {len(values):,} values" * has_all
    return f"{what} from {values[0]} to {values[-1]}{count}."


def case_table(results: Results, wording: Wording) -> list[Comparison]:
    study = results.study
    if not study.cases:
        return []
    rows = [
        [
            wording.value("case", name),
            shorten(
                "; ".join(f"{key}: {cell_of(it)}" for key, it in own.items()), MAX_SETTINGS_LENGTH
            )
            or "nothing",
            *([wording.baseline(study.baselines.get(name, {})) or "none"] * bool(study.baselines)),
        ]
        for name, own in list(study.cases.items())[:MAX_CASES]
    ]
    headings = [wording.label("case"), "Sets", *(["Baseline"] * bool(study.baselines))]
    note = f"Only the first {MAX_CASES} are listed." * (len(study.cases) > MAX_CASES)
    return [Comparison("The cases", headings, rows, note=note)]


def glossary(results: Results) -> dict[str, str]:
    """The meaning of each name and term that the page uses."""
    terms = {"point": "One simulation, with one value of each key that changes"}
    if results.study.baselines and results.is_timed:
        terms["speed-up"] = (
            "The baseline's time divided by the point's own: above 1, the point is quicker"
        )
    if results.summary is not None:
        terms["95% interval"] = "Where the mean over all seeds is likely to lie, by Student's t"
    if "accepted_rate" in results.columns:
        terms["latency"] = "From when a packet is made until its last word arrives"
    terms |= {name: it for name, it in OUTCOMES.items() if name in results.outcomes}
    return terms | dict(_built_in_names(results))


def _built_in_names(results: Results) -> Iterator[tuple[str, str]]:
    entries = answer("list", "--format=json") or []
    summaries = {(it["topic"], it["name"]): it["summary"] for it in entries}
    study, rows = results.study, results.points
    for key, topic in TOPICS.items():
        if (key in PHRASES and not _is_replaced(study, key)) or study.varies(key):
            names = study.cells(key, rows)
            if key == "collective.algorithm":
                names = study.cells("collective.operation", rows) + " by " + names
            used = [*names, *(cell_of(it[key]) for it in study.baselines.values() if key in it)]
            yield from (
                (it, summaries[topic, it]) for it in dict.fromkeys(used) if (topic, it) in summaries
            )
