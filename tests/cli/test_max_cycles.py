"""`max_cycles` stops exactly the runs that are longer, and changes no other."""

import json
import random

import pytest

TOPOLOGIES = ["crossbar", "shared", "multilayer", "ring", "mesh", "torus"]


def broadcast(draw):
    algorithm = draw.choice(["ap", "apoc", "apoc_eager", "binomial", "pipelined", "van_de_geijn"])
    return {"broadcast": {"algorithm": algorithm, "size": draw.randint(1, 300)}}


def collective(draw):
    operation = draw.choice(["allreduce", "allgather", "alltoall", "reduce", "scatter"])
    return {"collective": {"operation": operation, "size": 4 * draw.randint(1, 30)}}


def program(draw):
    size, everyone = draw.randint(1, 200), {"bcast": {"root": 1, "size": 16}}
    per_node = {
        0: [{"compute": draw.randint(1, 99)}, everyone, {"send": {"to": 3, "size": size}}],
        3: [everyone, {"recv": {"from": 0, "size": size}}, {"compute": draw.randint(1, 20)}],
        "rest": [everyone],
    }
    return {"program": {"per_node": per_node}}


def cipher(draw):
    return {
        "cipher": {"algorithm": draw.choice(["aes128", "des"]), "size": draw.randint(100, 400)},
        "cipher.partition": draw.choice(["equal", "speed", "dynamic"]),
    }


def rekeyed_cipher(draw):
    rekey = {"every": draw.randint(40, 500), "algorithm": draw.choice(["apoc", "binomial"])}
    return cipher(draw) | {"cipher.rekey": rekey}


def packets(draw):
    return {
        "packets": {"size": 16, "count": draw.randint(1, 12), "rate": draw.choice([1e5, 1e7])},
        "packets.allocation": draw.choice(["static", "dynamic"]),
    }


def traffic(draw):
    settings = {
        "rate": draw.choice([0.01, 0.05, 0.3]),
        "warmup_cycles": draw.choice([0, 150]),
        "measure_cycles": draw.choice([20, 400]),
    }
    return {"traffic": settings}


WORKLOADS = [broadcast, collective, program, cipher, rekeyed_cipher, packets, traffic]


def arbitrary_configs(workload, topology, seed=1):
    draw = random.Random(f"{workload.__name__} {topology} {seed}")
    besides = [{}, {}] if workload is traffic else [{}, traffic(draw)]
    if workload is not traffic:
        besides.append({"busy": {draw.randrange(4): draw.choice([40, 4000, 40_000])}})
    for beside in besides:
        machine = {"nodes": draw.choice([7, 8, 9]), "bus.topology": topology}
        yield machine | {"seed": draw.randrange(1000)} | workload(draw) | beside


def check_caps(mpesim, config):
    name = mpesim.write(json.dumps(config))
    [free] = mpesim.rows(name)
    cycles = free["cycles"]
    caps = {1, cycles // 2, *range(max(1, cycles - 40), cycles, 3), cycles - 1}
    caps |= {cycles, cycles + 1, cycles + 7, 2 * cycles}
    for row in mpesim.rows(name, f"--sweep=max_cycles={sorted(caps)}", status=3):
        cap = row.pop("max_cycles")
        if cap < cycles:
            assert (row["outcome"], row["cycles"]) == ("limit", None), (cap, config)
        else:
            assert row == free, (cap, config)


@pytest.mark.parametrize("topology", TOPOLOGIES)
@pytest.mark.parametrize("workload", WORKLOADS)
def test_a_cap_stops_just_the_runs_that_are_longer(mpesim, workload, topology):
    for config in arbitrary_configs(workload, topology):
        check_caps(mpesim, config)


def test_a_cipher_lasts_until_the_last_sender_has_heard(mpesim):
    name = mpesim.write("nodes: 6\nbus.topology: mesh\ncipher: {algorithm: aes128, size: 100}")
    rows = mpesim.rows(name, "--sweep=max_cycles=2489,2490,2503,2504", status=3)
    assert [row["cycles"] for row in rows] == [None, None, None, 2504]
