"""Draws a packet workload's queues and CPUs over its whole run, to go above its timeline."""

from matplotlib.figure import SubFigure

from mpesim.results.timeline import Timeline

HEIGHT_INCHES = 1.7
LABELS = {"queued_packets": "Queued packets", "cpus": "CPUs"}


def draw_queues(figure: SubFigure, timeline: Timeline) -> None:
    samples = timeline.queues
    times = [it["time_ms"] for it in samples]
    shown = [1e3 * it / timeline.scenes[-1].clock_hz for it in (timeline.first, timeline.last)]
    for place, (name, label) in enumerate(LABELS.items(), start=1):
        axes = figure.add_subplot(1, len(LABELS), place)
        for number, values in enumerate(zip(*(it[name] for it in samples), strict=True), start=1):
            axes.plot(times, values, drawstyle="steps-post", marker="", label=f"set {number}")
        axes.axvspan(shown[0], shown[1], color="0.8", label="shown below")
        axes.set(xlabel="Time (ms)", ylabel=label, ylim=(0, None))
        axes.locator_params(axis="y", integer=True, nbins=4)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize="small")
