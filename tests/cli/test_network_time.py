"""The critical path's time in a network, apart from its waiting."""

import json

import pytest

PARTS = ["waiting", "synchronisation", "data", "completion", "compute", "network"]


def control(routers, router_cycles=4):
    return router_cycles * routers + 2


def transfers(nodes, *pairs, size):
    per_node = {"rest": []}
    for sender, receiver in pairs:
        per_node.setdefault(sender, []).append({"send": {"to": receiver, "size": size}})
        per_node.setdefault(receiver, []).append({"recv": {"from": sender, "size": size}})
    return {"nodes": nodes, "bus.topology": "mesh", "program": {"per_node": per_node}}


def parts_of(mpesim, config):
    point = mpesim.explain(mpesim.write(json.dumps(config)))
    assert list(point["critical_path"]) == PARTS
    assert sum(point["critical_path"].values()) == point["cycles"]
    return point["critical_path"]


@pytest.mark.parametrize("beside", [{}, {"traffic.rate": 0}])
@pytest.mark.parametrize("words", [1, 4, 50])
@pytest.mark.parametrize("route", [("mesh", 7, 4), ("mesh", 7, 6), ("torus", 3, 4), ("ring", 2, 2)])
def test_a_lone_transfer_never_waits(mpesim, route, words, beside):
    topology, routers, router_cycles = route
    bus = {"bus.topology": topology, "bus.router_cycles": router_cycles}
    parts = parts_of(mpesim, transfers(16, (0, 15), size=4 * words) | bus | beside)
    # A request, a ready and a complete; and the words, but for the cycle of taking the last.
    network = 3 * control(routers, router_cycles) + router_cycles * routers + words
    assert list(parts.values()) == [0, 5, 1, 2, 0, network]


def test_shallow_buffers_slow_a_packet_and_are_no_waiting(mpesim):
    config = transfers(16, (0, 15), size=64) | {"bus.packet_words": 16}
    deep, shallow = (parts_of(mpesim, config | {"bus.buffer_words": it}) for it in (8, 1))
    assert shallow["waiting"] == 0
    assert shallow["network"] > deep["network"] + 3 * 15


@pytest.mark.parametrize("busy_cycles", [0, 100])
def test_a_chain_waits_only_for_its_busy_node(mpesim, busy_cycles):
    config = {
        "nodes": 5,
        "bus": {"topology": "mesh", "shape": [5, 1]},
        "busy": {2: 4 * busy_cycles},
        "broadcast": {"algorithm": "ap", "size": 12},
    }
    parts = parts_of(mpesim, config)
    # Each of 4 links has a request, a ready and a packet of 3 words; the last has the complete.
    assert parts["network"] == 4 * (2 * control(2) + 4 * 2 + 3) + control(2)
    assert parts["waiting"] == busy_cycles


def test_sharing_a_link_is_waiting(mpesim):
    row = {"bus.shape": [4, 1]}
    alone = parts_of(mpesim, transfers(4, (0, 2), size=400) | row)
    crossed = parts_of(mpesim, transfers(4, (0, 2), (1, 3), size=400) | row)
    assert crossed["network"] == alone["network"]
    assert crossed["waiting"] == pytest.approx(100, abs=10)


def test_background_traffic_adds_only_waiting(mpesim):
    config = transfers(16, (0, 15), size=16)
    alone = parts_of(mpesim, config)
    loaded = parts_of(mpesim, config | {"traffic": {"rate": 0.5, "measure_cycles": 500}})
    assert loaded["waiting"] > 0
    assert loaded | {"waiting": 0} == alone


@pytest.mark.parametrize("topology", ["crossbar", "shared", "mesh"])
def test_only_a_network_has_the_part_in_its_text(mpesim, topology):
    config = transfers(4, (0, 3), size=64) | {"bus.topology": topology}
    assert (parts_of(mpesim, config)["network"] > 0) == (topology == "mesh")
    assert ("compute  network" in mpesim("explain", "config.yaml").stdout) == (topology == "mesh")
