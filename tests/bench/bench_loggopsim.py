"""mpesim beside LogGOPSim, which moves no bytes and has no handshake, on the same schedules."""

import subprocess

from measure import MPESIM, ROOT, Finding, in_turns, less_time, mpesim_run, peer_named, sets

BINOMIAL = sets(nodes=16384, broadcast="{algorithm: binomial, size: 64}")
PIPELINED = sets(nodes=32, broadcast="{algorithm: pipelined, size: 1 MiB, segments: 16384}")
# Our 7 cycles of handshake as its latency, and those with 16 words as its gap. -b prints less.
SETTINGS = ["-L", 7, "-o", 0, "-g", 23, "-G", 0, "-b"]
MOST_MIB = 128


def exported(words, path):
    """The export chains each rank's sends, without which LogGOPSim's queues go quadratic."""
    path.write_bytes(subprocess.check_output([MPESIM, "export", *words]))
    return path


def findings(folder):
    simulator = peer_named("LOGGOPSIM", "LogGOPSim's program, with txt2bin beside it")
    if simulator is None:
        return
    goal, binary = folder / "schedule.goal", folder / "schedule.bin"
    convert = [simulator.with_name("txt2bin"), "-i", goal, "-o", binary]
    simulate = [simulator, "-f", binary, *SETTINGS]

    exported(BINOMIAL, goal)
    run = mpesim_run(*sets(program=f"{{goal: '{goal}'}}"))
    bare_nodes = [ROOT / "build/bin/bare_nodes", 16384]
    ours, converter, peer, bare = in_turns([run, convert, simulate, bare_nodes], runs=7)
    what = "binomial, 16,384 nodes, 64 bytes, from GOAL"
    rival = f"LogGOPSim's {peer.seconds:.3f} s and its converter, together"
    yield less_time(what, ours.seconds, rival, converter.seconds + peer.seconds, target=1)
    memory = f"{ours.mib:.0f} MiB against LogGOPSim's {peer.mib:.0f} MiB"
    yield Finding(f"{what}: memory", memory, f"{MOST_MIB} MiB", ours.mib <= MOST_MIB)
    print(f"SystemC alone builds those nodes in {bare.seconds:.3f} s and {bare.mib:.0f} MiB.")

    exported(PIPELINED, goal)
    subprocess.run(convert, check=True)
    ours, peer = in_turns([mpesim_run(*PIPELINED), simulate], runs=7)
    what = "pipelined, 32 nodes, 1 MiB in 16,384 segments"
    yield less_time(what, ours.seconds, "LogGOPSim's", peer.seconds, target=1)
