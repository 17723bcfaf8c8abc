"""Measures graphlint on ONNX's backend tests, and against ONNX Runtime on seeded mutants of them."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# Each verdict comes from a forked child, which must not inherit a pool of threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import onnx

import onnx_mutants
from onnxlib import BACKEND_DATA, dtype_name, stored_tensors

DEBIAN_DATA = Path("/usr/share/libonnx-testdata/data")
BATCH = 200
MIN_FLAGGED = 0.95


@dataclass
class Verdict:
    """What graphlint says of one model."""

    findings: list[dict[str, Any]] = field(default_factory=list)
    outputs: dict[str, dict[str, Any]] = field(default_factory=dict)
    unreadable: bool = True

    def error(self) -> str | None:
        if self.unreadable:
            return "it cannot be read"
        return next((str(f["message"]) for f in self.findings if f["severity"] == "error"), None)


def lint(graphlint: Path, paths: list[Path]) -> dict[Path, Verdict]:
    verdicts: dict[Path, Verdict] = defaultdict(Verdict)

    def ask(*arguments: str | Path) -> Any:
        done = subprocess.run([graphlint, *arguments, "--format=json"], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1, 2) or not done.stdout:
            sys.exit(f"graphlint ended with status {done.returncode}:\n{done.stderr}")
        return json.loads(done.stdout)

    for start in range(0, len(paths), BATCH):
        batch = paths[start : start + BATCH]
        for finding in ask(*batch)["findings"]:
            verdicts[Path(finding["file"]).resolve()].findings.append(finding)
        for graph in ask("graph", *batch)["graphs"]:
            verdict = verdicts[Path(graph["file"]).resolve()]
            verdict.unreadable = False
            made = {
                (node["name"], index): output for node in graph["nodes"] for index, output in enumerate(node["outputs"])
            }
            # The nodes hold what was inferred, with no help from the shapes that the model declares.
            for node in onnx.load(graph["file"], load_external_data=False).graph.node:
                for index, name in enumerate(node.output):
                    if output := made.get((node.name or next(filter(None, node.output)), index)):
                        verdict.outputs[name] = output
    return {path: verdicts[path.resolve()] for path in paths}


def compare(verdict: Verdict, real: dict[str, Any], counts: Counter[str]) -> list[str]:
    """The outputs whose inferred dtype or shape contradicts the real one."""
    faults = []
    for name, (dtype, shape) in real.items():
        inferred = verdict.outputs.get(name, {"dtype": None, "shape": None})
        sizes = shape if inferred["shape"] is None else inferred["shape"]
        fits = len(sizes) == len(shape) and all(size in (-1, true) for size, true in zip(sizes, shape, strict=True))
        if not fits or inferred["dtype"] not in (None, dtype):
            faults.append(f"'{name}' is {dtype} {shape}, not {inferred['dtype']} {inferred['shape']}")
        counts["outputs"] += 1
        counts["exact"] += inferred["shape"] == shape
    return faults


def tally(counts: Counter[str]) -> str:
    return f"{counts['outputs']} outputs, {counts['contradicted']} contradicted, {counts['exact']} known in every size"


def show(label: str, path: Path, messages: list[str]) -> int:
    for message in messages:
        print(f"{label}: {path}: {' '.join(message.split())}")
    return len(messages)


def measure_backend(graphlint: Path, data: Path) -> bool:
    paths = sorted(data.glob("*/*/model.onnx")) + sorted(data.glob("light/*.onnx"))
    counts: Counter[str] = Counter()
    for path, verdict in lint(graphlint, paths).items():
        declared = onnx.load(path).graph.output
        stored = stored_tensors(path.parent, "output", declared)
        # Older tests store bfloat16 as uint16, since NumPy had no such type.
        for output in declared:
            if output.type.tensor_type.elem_type == onnx.TensorProto.BFLOAT16:
                stored[output.name].data_type = onnx.TensorProto.BFLOAT16
        real = {name: [dtype_name(tensor.data_type), list(tensor.dims)] for name, tensor in stored.items()}
        messages = [finding["message"] for finding in verdict.findings] + ["unreadable"] * verdict.unreadable
        counts["findings"] += show("finding", path, messages)
        counts["contradicted"] += show("contradicted", path, compare(verdict, real, counts))
    print(f"{data}: {len(paths)} models, {counts['findings']} findings; {tally(counts)}")
    return bool(paths) and counts["findings"] == counts["contradicted"] == 0


def make_mutants(folder: Path, count: int, seed: int) -> dict[str, Any]:
    """Writes mutants of the tests that ONNX Runtime runs. Gives the oracles' verdicts by file name."""
    rng = random.Random(seed)
    tests = sorted(path.parent for path in BACKEND_DATA.glob("node/*/model.onnx"))
    bases: dict[Path, onnx_mutants.Case | None] = {}
    labels: dict[str, Any] = {}
    while len(labels) < count:
        test = rng.choice(tests)
        if test not in bases:
            case = onnx_mutants.load_case(test)
            bases[test] = case if case and "result" in onnx_mutants.run(case) else None
        base = bases[test]
        if mutant := base and onnx_mutants.mutate(rng, base):
            mutation, case = mutant
            name = f"{len(labels)}-{test.name}-{mutation}.onnx"
            onnx.save(case.build(), folder / name)
            labels[name] = {"runtime": onnx_mutants.run(case), "checker": onnx_mutants.check(case)}
    return labels


def measure_mutants(graphlint: Path, folder: Path, count: int, seed: int) -> bool:
    saved = folder / f"labels-{seed}-{count}.json"
    if not saved.exists():
        saved.write_text(json.dumps(make_mutants(folder, count, seed)))
    labels = json.loads(saved.read_text())
    counts: Counter[str] = Counter()
    for path, verdict in lint(graphlint, [folder / name for name in labels]).items():
        runtime = labels[path.name]["runtime"]
        kind = "runs" if "result" in runtime else "refuses" if "error" in runtime else "crashes"
        error = verdict.error()
        counts[kind] += 1
        counts[f"{kind} graphlint"] += error is not None
        counts[f"{kind} checker"] += "error" in labels[path.name]["checker"]
        if kind == "refuses" and error is None:
            show("missed", path, [runtime["error"]])
        elif kind == "runs" and error is not None:
            show("false error", path, [error])
        elif kind == "runs":
            counts["contradicted"] += show("contradicted", path, compare(verdict, runtime["result"], counts))

    print("| ONNX Runtime | mutants | errors of graphlint | errors of onnx.checker |\n| --- | --- | --- | --- |")
    for kind in ("refuses", "runs", "crashes"):
        shares = [
            f"{n} ({n / max(counts[kind], 1):.1%})" for n in (counts[f"{kind} graphlint"], counts[f"{kind} checker"])
        ]
        print(f"| {kind} | {counts[kind]} | {' | '.join(shares)} |")
    print(tally(counts))
    is_sound = counts["runs graphlint"] == counts["contradicted"] == 0
    return is_sound and counts["refuses graphlint"] >= MIN_FLAGGED * counts["refuses"] > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["backend", "mutants"])
    parser.add_argument("--graphlint", type=Path, default=os.environ.get("GRAPHLINT", "build/bin/graphlint"))
    parser.add_argument("--count", type=int, default=10000, help="of mutants")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--keep", type=Path, help="a folder for the mutants and their labels, which a second run reuses"
    )
    options = parser.parse_args()
    if options.part == "backend":
        results = [measure_backend(options.graphlint, data) for data in (BACKEND_DATA, DEBIAN_DATA)]
        sys.exit(not all(results))
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        sys.exit(not measure_mutants(options.graphlint, folder, options.count, options.seed))


if __name__ == "__main__":
    main()
