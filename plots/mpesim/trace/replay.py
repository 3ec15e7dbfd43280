"""Follows a run's events once, in order, and tells listeners what they add up to.

It knows no latencies. Every cycle here is one that the simulator recorded.
"""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from mpesim.trace.events import NOBODY, Event, Run

STATES = ("idle", "waiting", "handshake", "data", "busy")
"""Of an engine. If it does several things at once, the last of these that applies names it."""

TRACKS = ("engine", "core", "source")
"""The parts of a node that work at the same time. The source is that of synthetic traffic."""
TRACK_OF = {"compute": "core", "blocked": "source", "traffic": "source"}


class Phrase(NamedTuple):
    state: str
    text: str
    brief: str


DOINGS = {
    "busy": Phrase("busy", "finishes an earlier transfer", "busy"),
    "sync": Phrase("handshake", "synchronises", "sync"),
    "issue": Phrase("handshake", "decodes an operation", "issue"),
    "take_request": Phrase("handshake", "takes a request from node {}", "request"),
    "take_ready": Phrase("handshake", "takes a ready from node {}", "ready"),
    "complete": Phrase("handshake", "closes the link from node {}", "complete"),
    "completed": Phrase("handshake", "closes the link to node {}", "complete"),
    "forward": Phrase("data", "passes a word on to node {}", "forward"),
    "data": Phrase("data", "receives data from node {}", "from {}"),
    "sending": Phrase("data", "sends data to node {}", "to {}"),
}
AWAITED = {
    "take_request": "for a request from node {}",
    "take_ready": "for a ready from node {}",
    "data": "for data from node {}",
    "sending": "for a link to node {}",
    "got_complete": "for a complete from node {}",
}


class Doing(NamedTuple):
    name: str
    peer: int


@dataclass(slots=True)
class Stretch:
    """Cycles in which one track of a node does one thing."""

    node: int
    state: str
    text: str
    begin: int
    end: int = 0
    brief: str = ""
    sending_to: int = NOBODY
    receiving_from: int = NOBODY

    @property
    def track(self) -> str:
        return TRACK_OF.get(self.state, "engine")


@dataclass(slots=True)
class Message:
    kind: str
    sender: int
    receiver: int
    size: int
    sent: int
    arrived: int | None = None
    taken: int | None = None
    end: int = 0
    """When its receiver has taken all of it."""


@dataclass(slots=True)
class Operation:
    number: int
    node: int
    text: str
    begin: int
    end: int = 0


class Listener:
    """What is still open when the run ends is ended one cycle after its last."""

    def on_event(self, event: Event) -> None:
        """Comes in order of time with `on_begin`."""

    def on_begin(self, stretch: Stretch) -> None:
        """Of an engine. A wait does not yet know what it is for."""

    def on_stretch(self, stretch: Stretch) -> None:
        """Once it has ended, unless it is idle."""

    def on_message(self, message: Message) -> None:
        """Once its end is known."""

    def on_operation(self, operation: Operation) -> None:
        """Once it is done."""


@dataclass(slots=True)
class _Engine:
    stretch: Stretch
    doings: Counter[Doing] = field(default_factory=Counter)
    unfinished: int = 0
    awaited: str = ""


def replay(run: Run, listeners: Sequence[Listener]) -> None:
    machine = _Machine(run, listeners)
    for event in run.events():
        machine.follow(event)
    machine.finish()


class _Machine:
    def __init__(self, run: Run, listeners: Sequence[Listener]) -> None:
        self.run = run
        self.listeners = listeners
        self.now = 0
        self.engines = [_Engine(Stretch(node, "idle", "", 0)) for node in range(run.nodes)]
        self.sources: dict[int, Stretch] = {}
        self.touched: set[int] = set()
        self.endings: list[tuple[int, int, Doing]] = []
        self.operations: dict[int, Operation] = {}
        self.post_office = _PostOffice(listeners)
        self.at_barrier = False

    def follow(self, event: Event) -> None:
        if event.cycle > self.now:
            self.advance(event.cycle)
        for listener in self.listeners:
            listener.on_event(event)
        self.post_office.follow(event)
        match event.name:
            case "post" | "done":
                self.follow_operation(event)
            case "send_data" | "sent_data":
                self.follow_sender(event)
            case "send_traffic" | "sent_traffic" | "got_traffic":
                self.follow_source(event)
            case "compute":
                end = min(event.cycle + event.length, self.run.last_cycle + 1)
                self.emit(Stretch(event.node, "compute", "computes", event.cycle, end))
            case "latch":
                self.at_barrier = event.detail == "barrier"
            case "got_complete":
                self.end_wait(event.node, Doing(event.name, event.peer))
            case name if name in DOINGS:
                self.follow_span(event)

    def follow_operation(self, event: Event) -> None:
        self.touched.add(event.node)
        if event.name == "post":
            self.engines[event.node].unfinished += 1
            self.operations[event.number] = Operation(
                event.number, event.node, event.detail, event.cycle
            )
        elif operation := self.operations.pop(event.number, None):
            self.engines[event.node].unfinished -= 1
            operation.end = event.cycle
            for listener in self.listeners:
                listener.on_operation(operation)

    def follow_sender(self, event: Event) -> None:
        if self.run.has_routers:
            change = 1 if event.name == "send_data" else -1
            self.count(event.node, Doing("sending", event.peer), change)

    def follow_source(self, event: Event) -> None:
        """A router takes words as it can. Elsewhere a packet is blocked until its first arrives."""
        sender, receiver = event.node, event.peer
        if event.name == "got_traffic":
            if self.run.has_routers:
                return
            sender, receiver = receiver, sender
        self.close_source(sender, event.cycle)
        if event.name == "send_traffic" and not self.run.has_routers:
            state, text, brief = "blocked", f"holds a packet for node {receiver}", f"for {receiver}"
        elif event.name != "sent_traffic":
            state, text, brief = "traffic", f"sends a packet to node {receiver}", f"to {receiver}"
        else:
            return
        self.sources[sender] = Stretch(sender, state, text, event.cycle, brief=brief)

    def close_source(self, node: int, end: int) -> None:
        if stretch := self.sources.pop(node, None):
            stretch.end = end
            self.emit(stretch)

    def follow_span(self, event: Event) -> None:
        named = event.name not in {"busy", "sync", "issue"}
        self.spend(event.node, Doing(event.name, event.peer if named else NOBODY), event.length)
        # Without routers between them, both ends of a link are taken for the same cycles.
        if not self.run.has_routers and event.name in {"data", "complete"}:
            name = "sending" if event.name == "data" else "completed"
            self.spend(event.peer, Doing(name, event.node), event.length)

    def spend(self, node: int, doing: Doing, length: int) -> None:
        self.end_wait(node, doing)
        if length:
            self.count(node, doing, 1)
            heapq.heappush(self.endings, (self.now + length, node, doing))

    def count(self, node: int, doing: Doing, change: int) -> None:
        doings = self.engines[node].doings
        doings[doing] += change
        if doings[doing] <= 0:
            del doings[doing]
        self.touched.add(node)

    def end_wait(self, node: int, doing: Doing) -> None:
        """A wait is named after what ends it."""
        engine = self.engines[node]
        if engine.stretch.state != "waiting" or engine.awaited:
            return
        self.touched.add(node)
        if doing.name == "sync":
            engine.awaited = "at the barrier" if self.at_barrier else "for the status register"
        else:
            engine.awaited = AWAITED.get(doing.name, "").format(doing.peer)

    def advance(self, cycle: int) -> None:
        self.settle()
        while self.endings and self.endings[0][0] <= cycle:
            end, node, doing = heapq.heappop(self.endings)
            if end > self.now:
                self.settle()
                self.now = end
            self.count(node, doing, -1)
        if cycle > self.now:
            self.settle()
            self.now = cycle

    def settle(self) -> None:
        for node in sorted(self.touched):
            engine = self.engines[node]
            stretch = _stretch_of(node, engine.doings, engine.unfinished, self.now)
            if stretch.text != engine.stretch.text or engine.awaited:
                self.close(engine, self.now)
                engine.stretch = stretch
                for listener in self.listeners:
                    listener.on_begin(stretch)
        self.touched.clear()

    def close(self, engine: _Engine, end: int) -> None:
        engine.stretch.end = end
        if engine.awaited:
            engine.stretch.text = f"waits {engine.awaited}"
            engine.stretch.brief = engine.awaited.replace(" a ", " ").replace("node ", "")
            engine.awaited = ""
        if engine.stretch.state != "idle":
            self.emit(engine.stretch)

    def emit(self, stretch: Stretch) -> None:
        if stretch.end > stretch.begin:
            for listener in self.listeners:
                listener.on_stretch(stretch)

    def finish(self) -> None:
        self.advance(self.run.last_cycle)
        self.settle()
        end = self.run.last_cycle + 1
        for wait in reversed(self.run.explanation.get("waits", [])):
            self.engines[wait["node"]].awaited = f"for {wait['waits_for']}"
        for engine in self.engines:
            self.close(engine, end)
        for node in list(self.sources):
            self.close_source(node, end)
        for operation in self.operations.values():
            operation.end = end
            for listener in self.listeners:
                listener.on_operation(operation)
        self.post_office.finish(end)


def _stretch_of(node: int, doings: Iterable[Doing], unfinished: int, now: int) -> Stretch:
    if not doings:
        return Stretch(node, *(("waiting", "waits") if unfinished else ("idle", "")), now)
    (state, text, brief), sending_to, receiving_from = _describe(tuple(doings))
    return Stretch(node, state, text, now, 0, brief, sending_to, receiving_from)


@lru_cache(maxsize=4096)
def _describe(doings: tuple[Doing, ...]) -> tuple[Phrase, int, int]:
    """The phrase, and the nodes sent to and received from. A long run repeats the same few."""
    ordered = sorted(doings)
    peers = dict(ordered)
    phrase = Phrase(
        max((DOINGS[name].state for name in peers), key=STATES.index),
        " and ".join(DOINGS[name].text.format(peer) for name, peer in ordered),
        ", ".join(dict.fromkeys(DOINGS[name].brief.format(peer) for name, peer in ordered)),
    )
    return phrase, peers.get("sending", NOBODY), peers.get("data", NOBODY)


class _PostOffice:
    """Pairs each message's events. Those of one kind between two nodes pair off in order."""

    def __init__(self, listeners: Sequence[Listener]) -> None:
        self.listeners = listeners
        self.under_way: defaultdict[tuple[str, int, int, int], deque[Message]] = defaultdict(deque)

    def follow(self, event: Event) -> None:
        verb, _, kind = event.name.rpartition("_")
        if verb == "send":
            message = Message(kind, event.node, event.peer, event.size, event.cycle)
            self.under_way[kind, event.node, event.peer, event.number].append(message)
            return
        key = kind, event.peer, event.node, event.number
        if (verb not in {"got", "take"} and event.name != "data") or key not in self.under_way:
            return
        messages = self.under_way[key]
        if verb != "take":
            next((it for it in messages if it.arrived is None), messages[0]).arrived = event.cycle
        # A request or a ready stays in its receiver's buffer until it is taken.
        if event.name not in {"got_request", "got_ready"}:
            messages[0].taken = event.cycle
            self.deliver(messages.popleft(), event.cycle + event.length)
            if not messages:
                del self.under_way[key]

    def deliver(self, message: Message, end: int) -> None:
        message.end = end
        for listener in self.listeners:
            listener.on_message(message)

    def finish(self, end: int) -> None:
        for messages in self.under_way.values():
            for message in messages:
                self.deliver(message, end)
