"""Writes the Trace Event Format, which Perfetto reads. One microsecond there is one bus cycle."""

import itertools
import json
from functools import cache
from typing import TextIO

from mpesim.trace.events import Event, Run
from mpesim.trace.replay import TRACKS, Listener, Message, Operation, Stretch

THREADS = (*TRACKS, "messages")
RUN_PROCESS = 1

encode = json.JSONEncoder(separators=(",", ":")).encode


class PerfettoWriter(Listener):
    def __init__(self, run: Run, file: TextIO) -> None:
        self.run = run
        self.file = file
        self.numbers = itertools.count(1)
        about = {"name": run.heading, "time": "One microsecond is one bus cycle."}
        first = {"ph": "M", "name": "process_name", "pid": RUN_PROCESS, "args": {"name": "run"}}
        file.write(f'{{"otherData":{encode(about)},"traceEvents":[\n{encode(first)}')
        whole = {"pid": RUN_PROCESS, "tid": RUN_PROCESS}
        self.add(whole, ph="M", name="thread_name", args={"name": "critical path"})
        for span in run.critical_path():
            name = f"{span.name} at node {span.node}"
            self.add(whole, ph="X", name=name, cat="critical", ts=span.cycle, dur=span.length)
        tracks = [it for it in THREADS if it != "source" or run.traffic != "none"]
        for node in range(run.nodes):
            self.add(
                _place(node, "engine"), ph="M", name="process_name", args={"name": f"node {node}"}
            )
            for track in tracks:
                self.add(_place(node, track), ph="M", name="thread_name", args={"name": track})

    def add(self, place: dict[str, int], **fields: object) -> None:
        self.file.write(f",\n{encode(fields | place)}")

    def on_event(self, event: Event) -> None:
        if event.name in {"status", "rank"}:
            name = f"{event.name} {event.detail or event.number}"
            self.add(_place(event.node, "messages"), ph="i", s="t", name=name, ts=event.cycle)

    # These three write nearly every line, and formatting is several times quicker than `add`.
    def on_stretch(self, stretch: Stretch) -> None:
        length = min(stretch.end, self.run.last_cycle) - stretch.begin
        self.file.write(
            f',\n{{"ph":"X","name":"{stretch.state}","cat":"{stretch.state}","ts":{stretch.begin},'
            f'"dur":{length},"args":{{"what":{encode(stretch.text)}}},'
            f"{_place_text(stretch.node, stretch.track)}}}"
        )

    def on_message(self, message: Message) -> None:
        flow = f'"ph":"X","dur":0,"cat":"message","bind_id":"{next(self.numbers):#x}"'
        self.file.write(
            f',\n{{"name":"{message.kind} to {message.receiver}","ts":{message.sent},'
            f'"flow_out":true,{flow},{_place_text(message.sender, "messages")}}}'
        )
        if message.arrived is not None:
            self.file.write(
                f',\n{{"name":"{message.kind} from {message.sender}","ts":{message.arrived},'
                f'"flow_in":true,{flow},{_place_text(message.receiver, "messages")}}}'
            )

    def on_operation(self, operation: Operation) -> None:
        pair = (
            f'"name":{encode(operation.text)},"cat":"operation",'
            f'"id2":{{"local":"{next(self.numbers):#x}"}},{_place_text(operation.node, "engine")}'
        )
        end = min(operation.end, self.run.last_cycle)
        self.file.write(f',\n{{"ph":"b","ts":{operation.begin},{pair}}}')
        self.file.write(f',\n{{"ph":"e","ts":{end},{pair}}}')

    def finish(self) -> None:
        whole = {"pid": RUN_PROCESS, "tid": RUN_PROCESS}
        self.add(whole, ph="i", s="g", name=self.run.outcome, ts=self.run.last_cycle)
        self.file.write("\n]}\n")


def _place(node: int, track: str) -> dict[str, int]:
    # Thread numbers are global, and a process has the number of its first thread.
    process = RUN_PROCESS + 1 + node * len(THREADS)
    return {"pid": process, "tid": process + THREADS.index(track)}


@cache
def _place_text(node: int, track: str) -> str:
    return encode(_place(node, track)).strip("{}")
