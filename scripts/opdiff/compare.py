"""Puts the same graphs to the graphlint command, and sets its answers beside TensorFlow's."""

import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from opdiff.generate import Sample
from opdiff.oracle import Verdict

FALSE_FINDING, WRONG_OUTPUT, MISSED = DISAGREEMENTS = ("false", "wrong", "missed")


@dataclass
class Answer:
    errors: list[str] = field(default_factory=list)
    # The dtype and shape of each output, by "node:index".
    outputs: dict[str, tuple[str | None, list[int] | None]] = field(default_factory=dict)


def _run_json(command: list[str], folder: str) -> Any:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"graphlint ended with status {done.returncode}:\n{done.stderr[-2000:]}")
    return json.loads(done.stdout)


def ask(graphlint: Path, samples: list[Sample]) -> list[Answer]:
    answers = {f"{sample.name}.pb": Answer() for sample in samples}
    with tempfile.TemporaryDirectory() as folder:
        for file, sample in zip(answers, samples, strict=True):
            Path(folder, file).write_bytes(sample.graph.graph_def)
        checked = _run_json([str(graphlint), "--format=json", *answers], folder)
        inferred = _run_json([str(graphlint), "graph", "--format=json", *answers], folder)
    for finding in checked["findings"]:
        if finding["severity"] == "error":
            answers[Path(finding["file"]).name].errors.append(finding["message"])
    for graph in inferred["graphs"]:
        answers[Path(graph["file"]).name].outputs = {
            f"{node['name']}:{index}": (output["dtype"], output["shape"])
            for node in graph["nodes"]
            for index, output in enumerate(node["outputs"])
        }
    return list(answers.values())


@dataclass
class Result:
    sample: Sample
    verdict: Verdict
    answer: Answer

    def _wrong_outputs(self) -> list[str]:
        def agrees(name: str, dtype: str, shape: list[int]) -> bool:
            if name not in self.answer.outputs:
                return False
            our_dtype, our_shape = self.answer.outputs[name]
            if our_dtype not in (dtype, "unknown", None):
                return False
            return our_shape is None or (
                len(our_shape) == len(shape)
                and all(ours in (size, -1) for ours, size in zip(our_shape, shape, strict=True))
            )

        return [
            f"{name} is {dtype}{shape}, not {self.answer.outputs.get(name)}"
            for name, (dtype, shape) in self.verdict.outputs.items()
            if not agrees(name, dtype, shape)
        ]

    def disagreement(self) -> str | None:
        if self.verdict.outcome != "ran":
            return None if self.answer.errors or self.sample.veiled else MISSED
        if self.answer.errors:
            return FALSE_FINDING
        return WRONG_OUTPUT if self._wrong_outputs() else None

    def counts(self) -> Counter[str]:
        counts = Counter(graphs=1)
        counts.update(filter(None, [self.disagreement()]))
        if self.sample.veiled:
            counts["ran"] += self.verdict.outcome == "ran"
            return counts
        counts["ran" if self.verdict.outcome == "ran" else "refused"] += 1
        # Saying "unknown" is never wrong, so count how often we say more.
        for name, (_, shape) in self.verdict.outputs.items():
            counts["outputs"] += 1
            counts["exact"] += self.answer.outputs.get(name, (None, None))[1] == shape
        return counts

    def gist(self) -> str:
        if self.verdict.outcome != "ran":
            return f"at {self.verdict.outcome}: {' '.join(self.verdict.message.split())}"
        return "; ".join(self.answer.errors or self._wrong_outputs())

    def in_full(self) -> str:
        ran = self.verdict.outcome == "ran"
        inferred = {name: self.answer.outputs.get(name) for name in self.verdict.outputs}
        lines = [
            *self.sample.graph.lines,
            f"TensorFlow: {self.verdict.outputs if ran else self.gist()}",
            f"graphlint: {self.answer.errors or inferred or 'no finding'}",
        ]
        head = f"{self.sample.name}: {self.disagreement() or 'agreed'}"
        return "\n  ".join([f"{head} (mutation: {self.sample.mutation})", *lines])


def share(counts: Counter[str], part: int, whole: str) -> float:
    return 100 * part / counts[whole] if counts[whole] else 100.0


def flagged_share(counts: Counter[str]) -> float:
    return share(counts, counts["refused"] - counts[MISSED], "refused")


def tally(results: list[Result]) -> dict[str, dict[str, Counter[str]]]:
    """Counts for each op, each kind of mutation and each outcome, and in all."""
    tables: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for result in results:
        counts, sample = result.counts(), result.sample
        tables["op"][sample.op].update(counts)
        tables["mutation"][sample.mutation].update(counts)
        tables["outcome"][result.verdict.outcome].update(counts)
        tables["total"]["all"].update(counts)
    return tables


def format_table(title: str, rows: dict[str, Counter[str]]) -> str:
    columns = ("graphs", "ran", FALSE_FINDING, WRONG_OUTPUT, "refused", MISSED)
    lines = [f"{title:40}" + "".join(f"{c:>9}" for c in (*columns, "flagged", "exact"))]
    for name, counts in sorted(rows.items()):
        shares = (flagged_share(counts), share(counts, counts["exact"], "outputs"))
        cells = [f"{counts[c]:9}" for c in columns] + [f"{value:8.2f}%" for value in shares]
        lines.append(f"{name:40}" + "".join(cells))
    return "\n".join(lines)
