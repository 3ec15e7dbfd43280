"""What a point's timeline shows, as sim/results/trace/views.cpp gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Span:
    """Some cycles of one track of a node: its engine, its core or its source of traffic."""

    node: int
    track: str
    begin: int
    end: int


@dataclass(frozen=True)
class Stretch(Span):
    """A span in which the track does one thing."""

    state: str
    text: str
    brief: str


@dataclass(frozen=True)
class Message:
    kind: str
    sender: int
    receiver: int
    size: int
    sent: int
    arrived: int | None
    taken: int | None
    end: int


@dataclass(frozen=True)
class Scene:
    """The part of one run that is shown."""

    heading: str
    outcome: str
    last_cycle: int
    clock_hz: float
    has_routers: bool
    traffic: Literal["none", "background", "alone"]
    rows: Sequence[int]
    latches: Sequence[int]
    """The cycles in which the status register is sampled."""
    cycle_of_waits: Sequence[int]
    stretches: Sequence[Stretch]
    messages: Sequence[Message]
    critical_path: Sequence[Span]


@dataclass(frozen=True)
class Timeline:
    title: str
    first: int
    last: int
    notes: Sequence[str]
    queues: Sequence[Mapping[str, Any]]
    """Samples over the point's whole run, if its workload has queues."""
    scenes: Sequence[Scene]
    """The baseline's comes first, if there is one."""


def read_timeline(view: Mapping[str, Any]) -> Timeline:
    return Timeline(**{**view, "scenes": [_read_scene(it) for it in view["scenes"]]})


def _read_scene(scene: Mapping[str, Any]) -> Scene:
    kinds = {"stretches": Stretch, "messages": Message, "critical_path": Span}
    lists = {name: [kind(**it) for it in scene[name]] for name, kind in kinds.items()}
    return Scene(**{**scene, **lists})
