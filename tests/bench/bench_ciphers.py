"""A cipher job beside `openssl enc`, and the cost of timing alone."""

import filecmp
import random

from measure import Finding, cost_of, mpesim_cost, sets

KEY = "000102030405060708090a0b0c0d0e0f"
IV = "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"


def on_a_new_file(path, measure):
    """The median of 5. Overwriting a file would add the same cost to both, and hide our own."""
    costs = []
    for _ in range(5):
        path.unlink(missing_ok=True)
        costs.append(measure())
    return sorted(costs, key=lambda cost: cost.seconds)[2]


def file_job(mode, direction, source, output):
    cipher = (
        f"{{algorithm: aes128, mode: {mode}, direction: {direction}, key: {KEY}, iv: {IV}, "
        f"input: {source}, output: {output}, memory: distributed}}"
    )
    return sets(nodes=32, cipher=cipher)


def beside_openssl(folder, mode, direction, source):
    flags = [f"-aes-128-{mode}", f"-{direction[0]}", "-K", KEY, "-iv", IV]
    command = ["openssl", "enc", *flags, "-in", source, "-out", "theirs"]
    theirs = on_a_new_file(folder / "theirs", lambda: cost_of(command, folder=folder))
    job = file_job(mode, direction, source, "ours")
    ours = on_a_new_file(folder / "ours", lambda: mpesim_cost(*job, folder=folder))
    same = filecmp.cmp(folder / "ours", folder / "theirs", shallow=False)
    ratio = ours.seconds / theirs.seconds
    measured = (
        f"{ours.seconds:.2f} s against openssl enc's {theirs.seconds:.2f} s: {ratio:.1f} times the "
        f"CPU time, in {ours.mib:.0f} MiB; the files {'are equal' if same else 'differ'}"
    )
    what = f"AES-{mode.upper()}, {direction} 256 MiB on 32 nodes"
    return Finding(what, measured, "at most 6 times", same and ratio <= 6)


def timing_job(size, chunk):
    cipher = f"{{algorithm: aes128, size: {size}, partition: dynamic, chunk: {chunk}}}"
    return sets(nodes=32, data="false", cipher=cipher)


def timing_alone(size, chunk):
    return mpesim_cost(*timing_job(size, chunk), runs=3).seconds


def findings(folder):
    (folder / "plain").write_bytes(random.Random(1).randbytes(2**20) * 256)
    yield beside_openssl(folder, "ctr", "encrypt", "plain")
    yield beside_openssl(folder, "cbc", "encrypt", "plain")
    (folder / "theirs").rename(folder / "secret")
    yield beside_openssl(folder, "cbc", "decrypt", "secret")

    small, large = timing_alone("256 MiB", "1 KiB"), timing_alone("256 GiB", "1 MiB")
    measured = f"{small:.2f} s for 256 MiB and {large:.2f} s for 256 GiB"
    target = "within a factor of 1.5"
    yield Finding("No data, 262,144 chunks", measured, target, large <= 1.5 * small)
