"""Writes a Value Change Dump (IEEE 1364), and a layout of it for GTKWave."""

from collections.abc import Sequence
from functools import cache
from typing import TextIO

from mpesim.trace.events import NOBODY, Event, Run
from mpesim.trace.replay import Listener, Stretch

NODE_BITS = 16
ENGINE_WIRES = {
    "request": 1,
    "ready": 1,
    "data": 1,
    "complete": 1,
    "port_grant": NODE_BITS,
    "link_grant": NODE_BITS,
    "rank": NODE_BITS,
    "computing": 1,
}
TRAFFIC_WIRES = {"packet_to": NODE_BITS, "packet_from": NODE_BITS}
PULSES = {"send_request": "request", "send_ready": "ready", "complete": "complete"}
SIGNALS = {
    name: place for place, name in enumerate(["status", "state", *ENGINE_WIRES, *TRAFFIC_WIRES])
}

Signal = tuple[int, str]


class VcdWriter(Listener):
    def __init__(self, run: Run, file: TextIO) -> None:
        self.file = file
        self.last_cycle = run.last_cycle
        self.now = 0
        self.stamped: int | None = None
        self.values: dict[Signal, str] = {}
        self.due: dict[int, dict[Signal, str]] = {}
        self.declare(run)

    def declare(self, run: Run) -> None:
        write = self.file.write
        write("$version mpesim $end\n$comment One unit of time is one bus cycle. $end\n")
        write("$timescale 1 ns $end\n$scope module mpesim $end\n")
        if _has_engines(run):
            write("$scope module status_register $end\n")
            for node in range(run.nodes):
                name = _with_range(f"node{node}", run.status_bits)
                write(f"$var wire {run.status_bits} {_code((node, 'status'))} {name} $end\n")
                self.set(0, (node, "status"), "bx ")
            write("$upscope $end\n")
        for node in range(run.nodes):
            write(f"$scope module node{node} $end\n")
            if _has_engines(run):
                write(f"$var string 1 {_code((node, 'state'))} state $end\n")
                self.set(0, (node, "state"), "sidle ")
            for wire, bits in _wires_of(run).items():
                write(f"$var wire {bits} {_code((node, wire))} {_with_range(wire, bits)} $end\n")
                self.set(0, (node, wire), "0" if bits == 1 else _vector(NOBODY))
            write("$upscope $end\n")
        write("$upscope $end\n$enddefinitions $end\n")

    def on_event(self, event: Event) -> None:
        self.advance(event.cycle)
        now, node = event.cycle, event.node
        if wire := PULSES.get(event.name):
            self.set(now, (node, wire), "1")
            self.set(now + max(1, event.length), (node, wire), "0")
        match event.name:
            case "grant" | "data":
                self.set(now, (node, "port_grant"), _vector(event.peer))
            case "send_complete":
                self.set(now, (node, "port_grant"), _vector(NOBODY))
            case "status":
                self.set(now, (node, "status"), f"b{event.detail} ")
            case "rank":
                self.set(now, (node, "rank"), _vector(event.number))
            case "compute":
                self.set(now, (node, "computing"), "1")
                self.set(now + event.length, (node, "computing"), "0")
            case "send_traffic":
                self.set(now, (node, "packet_to"), _vector(event.peer))
            case "sent_traffic":
                self.set(now, (node, "packet_to"), _vector(NOBODY))
            case "got_traffic":
                self.set(now, (node, "packet_from"), _vector(event.peer))
                self.set(now + event.length, (node, "packet_from"), _vector(NOBODY))

    def on_begin(self, stretch: Stretch) -> None:
        self.advance(stretch.begin)
        now, node = stretch.begin, stretch.node
        self.set(now, (node, "state"), f"s{stretch.state} ")
        self.set(now, (node, "data"), "0" if stretch.sending_to == NOBODY else "1")
        self.set(now, (node, "link_grant"), _vector(stretch.receiving_from))

    def set(self, cycle: int, signal: Signal, value: str) -> None:
        self.due.setdefault(cycle, {})[signal] = value

    def advance(self, cycle: int) -> None:
        if cycle == self.now:
            return
        self.now = cycle
        for past in sorted(it for it in self.due if it < cycle):
            for signal, value in self.due.pop(past).items():
                if self.values.get(signal) != value:
                    self.values[signal] = value
                    self.stamp(past)
                    self.file.write(f"{value}{_code(signal)}\n")

    def stamp(self, cycle: int) -> None:
        if cycle != self.stamped:
            self.stamped = cycle
            self.file.write(f"#{cycle}\n")

    def finish(self) -> None:
        self.advance(self.last_cycle + 1)
        self.stamp(self.last_cycle)


def gtkwave_layout(run: Run, nodes: Sequence[int]) -> str:
    heading, binary, decimal = "@200", "@28", "@24"
    lines = [
        f'[dumpfile] "{run.path("trace.vcd").name}"',
        '[savefile] "{}"'.format(run.path("trace.gtkw").name),
        "[timestart] 0",
        "[size] 1400 900",
        "[signals_width] 220",
    ]
    if _has_engines(run):
        lines += [heading, "-Status register", binary]
        lines += [f"mpesim.status_register.{_traced(f'node{it}', run.status_bits)}" for it in nodes]
    for node in nodes:
        lines += [heading, f"-Node {node}"]
        if _has_engines(run):
            lines += [binary, f"mpesim.node{node}.state"]
        for wire, bits in _wires_of(run).items():
            lines += [binary if bits == 1 else decimal, f"mpesim.node{node}.{_traced(wire, bits)}"]
    return "\n".join(lines) + "\n"


def _has_engines(run: Run) -> bool:
    return run.traffic != "alone"


def _wires_of(run: Run) -> dict[str, int]:
    both = ENGINE_WIRES | TRAFFIC_WIRES
    return {"none": ENGINE_WIRES, "background": both, "alone": TRAFFIC_WIRES}[run.traffic]


@cache
def _code(signal: Signal) -> str:
    return f"!{signal[0] * len(SIGNALS) + SIGNALS[signal[1]]:x}"


def _with_range(name: str, bits: int) -> str:
    return name if bits == 1 else f"{name} [{bits - 1}:0]"


def _traced(name: str, bits: int) -> str:
    return _with_range(name, bits).replace(" ", "")


def _vector(number: int) -> str:
    return "bz " if number == NOBODY else f"b{number:b} "
