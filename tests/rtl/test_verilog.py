"""What Verilator and Yosys can show of the Verilog itself."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
RTL = HERE.parents[1] / "models/rtl"
MACHINE = [
    "mpe_pkg.sv",
    *(path.name for path in sorted(RTL.glob("*.sv")) if path.stem not in {"mpe_pkg", "testbench"}),
]
AP, APOC1, APOC, APOC_EAGER = range(4)
ANYTHING, TRANSFERS, BROADCAST = range(3)
# The commands with which ABC gets a circuit that has only those outputs.
THE_GOAL, A_BREACH = "read goal.aig", "read proof.aig; zeropo -N 0"


def run(*words, folder=RTL):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def replace_in(path, right, wrong):
    text = path.read_text()
    assert right in text
    path.write_text(text.replace(right, wrong))


@pytest.fixture
def sources(tmp_path):
    return shutil.copytree(RTL, tmp_path / "rtl")


@pytest.mark.parametrize(
    ("top", "nodes", "algorithm", "bits", "slots"),
    [
        ("mpe_system", 2, AP, 1, 2),
        ("mpe_system", 3, APOC1, 2, 16),
        ("mpe_system", 8, APOC, 2, 2),
        ("testbench", 5, APOC_EAGER, 6, 4),
    ],
)
def test_verilator_has_no_warning(top, nodes, algorithm, bits, slots):
    parameters = {"Nodes": nodes, "Algorithm": algorithm, "StatusBits": bits, "Slots": slots}
    words = [f"-G{name}={value}" for name, value in parameters.items()]
    files = dict.fromkeys([*MACHINE, f"{top}.sv"])
    said = run("verilator", "--lint-only", "-Wall", "--top-module", top, *words, *files)
    # Later versions end with a report of their own speed, whose lines start with a dash.
    assert [line for line in said.splitlines() if not line.startswith("- V")] == []


def check_structure(folder, nodes, algorithm):
    script = (
        f"read_verilog -defer -sv {' '.join(MACHINE)}; "
        f"hierarchy -check -top mpe_system -chparam Nodes {nodes} -chparam Algorithm {algorithm}; "
        "proc; flatten; check -assert; select -assert-none t:$*latch* t:$sr"
    )
    assert run("yosys", "-q", "-p", script, folder=folder) == ""


@pytest.mark.parametrize(("nodes", "algorithm"), [(2, AP), (3, APOC1), (4, APOC), (3, APOC_EAGER)])
def test_yosys_finds_no_latch_loop_or_undriven_wire(nodes, algorithm):
    check_structure(RTL, nodes, algorithm)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("raise_request = 1'b0;", "", "[Ll]atch"),
        ("= state_q != Idle", "= !sent_i && active_o", "loop"),
    ],
    ids=["latch", "loop"],
)
def test_yosys_would_find_one(sources, right, wrong, complaint):
    replace_in(sources / "mpe_sequencer.sv", right, wrong)
    with pytest.raises(AssertionError, match=f"(ERROR|Warning).*{complaint}"):
        check_structure(sources, 2, AP)


def write_circuit(folder, cores, algorithm, assertions="*"):
    """The first output is the goal. In proof.aig, each other is high if an assertion is broken."""
    script = (
        f'read_verilog -defer -formal -sv {" ".join(MACHINE)} "{HERE / "proof.sv"}"; '
        f"hierarchy -top proof -chparam Cores {cores} -chparam Algorithm {algorithm}; "
        # In later versions, async2sync makes the $assert cells that write_aiger needs.
        "proc; async2sync; opt_merge; opt_clean -purge; techmap; opt_expr -keepdc; opt_merge; "
        "opt_clean -purge; flatten; aigmap; setundef -undriven -zero -init; "
        f"chformal -remove t:$assert c:*{assertions} %d; write_aiger -zinit proof.aig; "
        "chformal -assert -remove; write_aiger -zinit goal.aig"
    )
    run("yosys", "-q", "-p", script, folder=folder)


def can_happen(folder, outputs, cycles):
    """Whether any choice of inputs raises one of the outputs in time."""
    frames = 1 + cycles  # The first is the reset.
    script = f"{outputs}; scorr; dc2; bmc3 -g -F {frames}"
    said = run("yosys-abc", "-c", script, folder=folder)
    never = f"No output asserted in {frames} frames" in said
    assert never or re.search(r"Output \d+ of miter .* was asserted", said), said
    return not never


@pytest.mark.parametrize(
    ("cores", "algorithm", "cycles"),
    [
        (ANYTHING, APOC, 8),
        (TRANSFERS, APOC, 14),
        (BROADCAST, APOC, 16),
    ],
    ids=["anything", "transfers", "broadcast"],
)
def test_no_output_has_two_drivers_and_no_word_comes_before_its_ready(
    sources, cores, algorithm, cycles
):
    write_circuit(sources, cores, algorithm)
    assert not can_happen(sources, A_BREACH, cycles)
    assert can_happen(sources, THE_GOAL, cycles)


def test_the_proof_finds_two_drivers_if_one_ready_goes_to_every_sender(sources):
    replace_in(sources / "crossbar_port.sv", " && sender_i[n*NodeBits+:NodeBits] == node_i", "")
    write_circuit(sources, TRANSFERS, APOC, "one_driver")
    assert can_happen(sources, A_BREACH, 14)


def test_the_proof_finds_an_early_word_if_a_chain_does_not_wait(sources):
    replace_in(sources / "mpe_sequencer.sv", "(ready_i || !request_o)", "(ready_i || chain_o)")
    write_circuit(sources, BROADCAST, APOC, "word_after_ready")
    assert can_happen(sources, A_BREACH, 16)
