import csv
import hashlib
import json
import random
import subprocess

import pytest

KEY = "8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b603deb1015ca71be"
IV = "f0f1f2f3f4f5f6f7fffffffffffffffe"
CIPHERS = {
    "aes128": ("aes-128", 32, 32),
    "aes192": ("aes-192", 48, 32),
    "aes256": ("aes-256", 64, 32),
    "des": ("des", 16, 16),
    "3des": ("des-ede3", 48, 16),
}
SCHEMES = [
    (name, mode)
    for name in CIPHERS
    for mode in ("ecb", "cbc", "ctr")
    if mode != "ctr" or name.startswith("aes")
]
PARTITIONS = ["equal", "speed", "cache", "aggregate", "min_chunk", "static", "dynamic", "guided"]
AES = {"algorithm": "aes128", "size": 4096}
FILES = {"algorithm": "aes128", "key": KEY[:32], "iv": IV, "input": "in", "output": "out"}


def config(mpesim, name="config.yaml", **sections):
    return mpesim.write(json.dumps({"nodes": 4, **sections}), name)


def openssl(*words, text=b""):
    return subprocess.run(["openssl", *words], input=text, capture_output=True, check=True).stdout


def through_files(mpesim, text, nodes, cipher):
    mpesim.write(text, "in")
    cores = [{"clock": f"{100 + 70 * node} MHz", "threads": 1 + node % 2} for node in range(nodes)]
    mpesim("run", config(mpesim, nodes=nodes, cores=cores, cipher={**FILES, **cipher}))
    return (mpesim.folder / "out").read_bytes()


@pytest.mark.parametrize(("name", "mode"), SCHEMES)
def test_files_equal_those_of_openssl_enc(mpesim, name, mode):
    draw = random.Random(name + mode)
    peer, key_digits, iv_digits = CIPHERS[name]
    key, iv = KEY[:key_digits], IV[-iv_digits:]
    flags = ["-provider", "legacy", "-provider", "default", f"-{peer}-{mode}", "-K", key, "-iv", iv]
    for size in (0, 1, 48, draw.randrange(2, 100), draw.randrange(100, 200_000)):
        plain = draw.randbytes(size)
        secret = openssl("enc", *flags, text=plain)
        for direction, text, expected in (("encrypt", plain, secret), ("decrypt", secret, plain)):
            cipher = {
                "algorithm": name,
                "mode": mode,
                "direction": direction,
                "key": key,
                "iv": iv,
                "partition": draw.choice(PARTITIONS),
                "chunk": draw.randrange(1, 5000),
                "memory": draw.choice(["shared", "distributed"]),
            }
            assert through_files(mpesim, text, draw.choice([1, 2, 5, 33]), cipher) == expected


def test_rsa_equals_openssl_pkeyutl(mpesim):
    private = openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_bits:768")
    pem = mpesim.folder / mpesim.write(private, "key.pem")
    messages = [b"\0" + random.Random(number).randbytes(95) for number in range(3)]
    raw = ["pkeyutl", "-encrypt", "-inkey", pem, "-pkeyopt", "rsa_padding_mode:none"]
    secret = b"".join(openssl(*raw, text=message) for message in messages)

    public = openssl("pkey", "-pubout", "-outform", "DER", text=private).hex()
    cipher = {"algorithm": "rsa", "key": public}
    assert through_files(mpesim, b"".join(messages), 2, cipher) == secret
    assert "private key" in mpesim.refusal("run", "config.yaml", "--set=cipher.direction=decrypt")
    cipher |= {
        "direction": "decrypt",
        "key": openssl("pkey", "-outform", "DER", text=private).hex(),
    }
    assert through_files(mpesim, secret, 3, cipher) == b"".join(messages)


def test_rows_from_an_rsa_key_of_another_length_are_not_resumed_or_merged(mpesim):
    def run_with(bits):
        private = openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", f"rsa_keygen_bits:{bits}")
        key = openssl("pkey", "-pubout", "-outform", "DER", text=private).hex()
        cipher = {"algorithm": "rsa", "messages": 4, "key": key}
        return "run", config(mpesim, cipher=cipher, sweep={"seed": [1, 2]}), "--no-plots"

    mpesim(*run_with(512), "--shard=1/2", "--out=first")
    mpesim(*run_with(512), "--shard=2/2", "--out=second")
    mpesim("merge", "first", "second", "--out=whole", "--no-plots")
    longer = run_with(768)
    assert "different" in mpesim.refusal(*longer, "--out=whole", "--resume")
    mpesim(*longer, "--shard=2/2", "--out=second")
    assert "different" in mpesim.refusal("merge", "first", "second", "--out=whole")


def test_a_seeded_text_is_the_same_in_every_release(mpesim):
    cipher = {**FILES, "mode": "ctr", "size": 4099}
    del cipher["input"]
    mpesim("run", config(mpesim, cipher=cipher))
    flags = ("-d", "-aes-128-ctr", "-K", KEY[:32], "-iv", IV, "-in", mpesim.folder / "out")
    assert hashlib.sha256(openssl("enc", *flags)).hexdigest().startswith("03df7744c144a9d7")


@pytest.mark.parametrize(
    ("option", "why"),
    [
        ("cipher.key=0011223", "two hex digits for each byte"),
        ("Cipher={KEY: '0011223'}", "two hex digits for each byte"),
        ("cases=[{cipher.key: '0011223'}]", "cipher.key"),
        ("cipher.key: 0011223", "KEY=VALUE"),
        ("cipher={key:0011223}", "space after the colon"),
        ("key=0011223", "did you mean cipher.key?"),
    ],
)
def test_a_refusal_does_not_repeat_a_key(mpesim, option, why):
    message = mpesim.refusal("run", config(mpesim, cipher=AES), "--set", option)
    assert why in message
    assert "0011223" not in message


def test_a_key_reads_the_same_however_it_is_typed(mpesim):
    key = KEY[:32]
    expected = through_files(mpesim, b"text", 2, {})
    for typed in (key.upper(), f"0x{key}", bytes.fromhex(key).hex(":"), f" {key[:9]}\n{key[9:]}"):
        assert through_files(mpesim, b"text", 2, {"key": typed}) == expected


def test_no_result_holds_the_key_or_the_text(mpesim):
    mpesim.write(b"attack at dawn", "job/in")
    name = config(mpesim, "job/config.yaml", cipher=FILES)
    shown = [mpesim("check", name), mpesim("explain", name, "--format=json")]
    assert not (mpesim.folder / "job/out").exists()
    shown.append(mpesim("run", name, "--out=results", "--no-plots"))
    assert "no tool for protecting data" in shown[-1].stdout
    saved = [path.read_text() for path in (mpesim.folder / "results").rglob("*")]
    everything = "".join([*saved, *(done.stdout + done.stderr for done in shown)])
    assert KEY[:32] not in everything
    assert "dawn" not in everything

    first = (mpesim.folder / "job/out").read_bytes()
    assert "--set cipher.key" in mpesim.refusal("run", "results")
    mpesim("run", "results", f"--set=cipher.key={KEY[:32]}", "--set=cipher.output=again")
    assert (mpesim.folder / "again").read_bytes() == first


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ({"cipher": {"size": 16}}, "cipher.algorithm: it is missing"),
        ({"cipher": {"algorithm": "aes128"}}, "there is no text"),
        ({"cipher": {**AES, "algorithm": "des", "mode": "ctr"}}, "use ecb or cbc"),
        ({"cipher": {**AES, "key": "00ff"}}, "32 hex digits here, but there are 4"),
        ({"cipher": {**AES, "iv": "0ff"}}, "two hex digits for each byte"),
        ({"cipher": {**AES, "key": ["00", "01"]}}, "one run of hex digits"),
        ({"cipher": {**AES, "key": "hunter2"}}, "not a password"),
        ({"cipher": {**AES, "threads": 5}}, "4 hardware threads"),
        ({"cipher": {**AES, "size": "3 GiB"}}, "limit of 4 GiB"),
        ({"cipher": {**AES, "mode": "ecb", "padding": False, "size": 17}}, "multiple of 16"),
        ({"cipher": {**AES, "rekey": {"every": 9, "algorithm": "apco"}}}, "did you mean"),
        ({"cipher": AES, "sweep": {"cipher.key": ["00", "01"]}}, "never hold a key"),
        ({"cipher": AES, "cores": [{}, {}]}, "it lists 2 cores, but `nodes` is 4"),
        ({"cipher": AES, "cores": [{}] * 4, "sweep": {"cores.threads": [1]}}, "is a list here"),
        ({"cipher": AES, "cores": {"clock": "9 GHz"}, "power": {"chip": "i3"}}, "limit of 5 GHz"),
        ({"cipher": AES, "power": {"process_nm": 14}}, "90, 65, 45, 32 or 22"),
        ({"cipher": FILES, "sweep": {"nodes": [2, 3]}}, "every point of a sweep"),
        ({"cipher": FILES, "baseline": {"nodes": 1}}, "every point of a sweep"),
        ({"cipher": FILES, "data": False}, "no bytes to write"),
        ({"cipher": {**AES, "output": "out"}}, "add `cipher.key`"),
        ({"cipher": {**AES, "output": "out", "key": KEY[:32]}}, "add `cipher.iv`"),
        ({"cipher": {**FILES, "size": 4}}, "takes the place of `input`"),
        ({"cipher": {**FILES, "input": "absent"}}, "No such file"),
        ({"cipher": {**FILES, "input": "."}}, "not a plain file"),
        ({"cipher": {**FILES, "output": "."}}, "not a plain file"),
        ({"cipher": {**FILES, "output": "./in"}}, "it is the input"),
        ({"cipher": {**FILES, "output": "absent/out"}}, "there is no folder"),
        ({"cipher": {**FILES, "mode": "cbc", "direction": "decrypt"}}, "check the key"),
        ({"broadcast": {"size": 4}, "nodes": 1}, "from 2 to 65,536"),
        ({"broadcast": {"size": 4}, "cores": {"threads": 2}}, "only `cipher` and `packets`"),
        ({"packets": {"count": 9}}, "need 7 nodes"),
        ({"packets": {"cpus": [[0, 0, 0], [1], [2]]}}, "node 0 has no thread left"),
        ({"packets": {"grow_at": 601}, "nodes": 8}, "never gets there"),
        ({"packets": {"mix": [1, 2]}, "nodes": 8}, "3 weights"),
        (
            {"packets": {"allocation": "static", "changes": [{"release": 7}]}, "nodes": 8},
            "no CPU to spare on node 7",
        ),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(mpesim, sections, words):
    for name in ("in", "out"):
        mpesim.write("sixteen bytes...", name)
    assert words in mpesim.refusal("run", config(mpesim, **sections))
    assert {(mpesim.folder / name).read_text() for name in ("in", "out")} == {"sixteen bytes..."}


def test_cbc_encryption_says_that_it_cannot_be_split(mpesim):
    name = config(mpesim, cipher={**AES, "mode": "cbc"})
    done = mpesim("run", name, "--sweep=cipher.direction=encrypt,decrypt", "--format=json")
    assert [row["threads"] for row in json.loads(done.stdout)] == [1, 4]
    assert "cannot be split" in done.stderr
    assert "cannot be split" not in mpesim("run", name, "--set=cipher.direction=decrypt").stdout


def test_unequal_cores_take_the_formulas_times(mpesim):
    cores = [{"clock": "100 MHz"}, {"clock": "300 MHz"}, {"clock": "200 MHz", "ipc": 2}, {}]
    cipher = {**AES, "size": 9 * 6400, "cycles_per_byte": 2, "memory": "shared"}
    name = config(
        mpesim, cores=cores, cipher=cipher, sweep={"cipher.partition": ["speed", "equal"]}
    )
    assert mpesim.cycles(name) == [2 * 9 * 6400 / 9, 2 * 9 * 6400 / 4]
    nodes = mpesim.explain(name, "--point=2")["nodes"]
    assert [node["utilisation"] for node in nodes] == pytest.approx([1, 1 / 3, 1 / 4, 1])


def test_timing_alone_has_no_limit_on_size(mpesim):
    cipher = {**AES, "size": "4096 GiB", "cycles_per_byte": 1, "memory": "shared"}
    assert mpesim.cycles(config(mpesim, data=False, cipher=cipher)) == [2**40]


def test_new_keys_meet_traffic_in_the_status_register(mpesim):
    small = ["rekey", "--set=cipher.size=32 KiB", "--set=nodes=8", "--set=cipher.chunk=256"]
    for row in mpesim.rows(*small):
        assert row["rekeys"] == row["cycles"] // 2003
        assert row["broadcast_mean_cycles"] < row["broadcast_p99_cycles"]
        assert row["broadcast_p99_cycles"] <= row["broadcast_worst_cycles"]
    broadcasts = mpesim.explain(*small, "--point=2")["broadcasts"]
    assert any(it["order"] != sorted(it["order"]) for it in broadcasts)


def test_energy_is_power_by_time(mpesim):
    cases = [{"power.gating": False}, {"power.gating": True}, {}]
    name = config(mpesim, cipher=AES, cases=cases, baseline={"nodes": 4})
    ungated, gated, without = mpesim.rows(name)
    assert ungated["energy_j"] == pytest.approx(ungated["power_w"] * ungated["time_ns"] / 1e9)
    assert (ungated["leakage_w"], gated["leakage_w"]) == (12.51, 6.24)
    assert (without["energy_j"], without["saved_cycles"]) == (None, 0)

    [row] = mpesim.rows(config(mpesim, broadcast={"size": 4}))
    assert row["energy_nj"] == pytest.approx(0.057076443 * row["time_ns"])


def test_packets_are_seeded_and_keep_a_timeline(mpesim):
    name = config(mpesim, nodes=8, packets={"count": 900, "rate": 60000, "queue": 20})
    rows = mpesim.rows(name, "--sweep=seed=1,2,1", "--out=results", "--no-plots")
    assert rows[0] == rows[2]
    assert rows[0]["cycles"] != rows[1]["cycles"]
    with (mpesim.folder / "results/queues.csv").open() as file:
        samples = [sample for sample in csv.DictReader(file) if sample["point"] == "1"]
    assert float(samples[-1]["time_ms"]) == rows[0]["time_ms"]
    change = rows[0]["cpus_added"] - rows[0]["cpus_released"]
    assert sum(int(sample["cpus"]) for sample in samples[-3:]) == 12 + change

    mpesim("run", config(mpesim, cipher=AES), "--out=results", "--no-plots")
    assert not (mpesim.folder / "results/queues.csv").exists()


def test_an_output_is_current_private_and_destroys_nothing(mpesim):
    mpesim.write("one text", "text")
    name = mpesim.write(
        "nodes: 2\ncipher: {algorithm: des, key: '0123456789abcdef', input: text, output: secret}\n"
    )
    words = ("run", name, "--out=out", "--no-plots", "--resume")
    mpesim(*words)
    secret = mpesim.folder / "secret"
    first = secret.read_bytes()
    secret.chmod(0o600)
    mpesim.write("two text", "text")
    mpesim(*words)
    assert (secret.read_bytes() != first, secret.stat().st_mode & 0o777) == (True, 0o600)
    for output in (name, "out/results.csv"):
        assert "cipher.output" in mpesim.refusal(*words[:-1], f"--set=cipher.output={output}")
