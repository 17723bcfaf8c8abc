"""Just enough of an editor to drive a language server, for the tests and the benchmark."""

import json
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PATIENCE_SECONDS = 180


def ours(diagnostics: list[Json]) -> list[Json]:
    return [each for each in diagnostics if "graphlint" in each["message"].split("\n")[0].lower()]


class Editor:
    def __init__(self, server: Path | str, root: Path, env: dict[str, str] | None = None) -> None:
        self.root = root
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [server, "--background-index=false", "--clang-tidy=false", "--log=error"],
            cwd=root,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
        )
        self.versions: dict[str, int] = {}
        self.requests = 0
        self.incoming: queue.Queue[Json | None] = queue.Queue()
        self.unread: list[Json] = []
        self.receiver = threading.Thread(target=self._receive, daemon=True)
        self.receiver.start()
        capabilities = {
            "publishDiagnostics": {"relatedInformation": True},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        }
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": {"textDocument": capabilities}})
        self.notify("initialized", {})

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.receiver.join()
        self.process.__exit__(None, None, None)
        self.log.close()

    def uri(self, name: str) -> str:
        return (self.root / name).as_uri()

    def notify(self, method: str, parameters: Json) -> None:
        self._send({"method": method, "params": parameters})

    def request(self, method: str, parameters: Json) -> Any:
        self.requests += 1
        self._send({"id": self.requests, "method": method, "params": parameters})
        return self._take(lambda message: message.get("id") == self.requests and "method" not in message)["result"]

    def open(self, name: str) -> list[Json]:
        self.versions[name] = 1
        text = (self.root / name).read_bytes().decode()
        document = {"uri": self.uri(name), "languageId": "cpp", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self.diagnostics(name)

    def type(self, name: str, text: str) -> list[Json]:
        """Replaces the buffer's text, without saving it."""
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        change = {"textDocument": document, "contentChanges": [{"text": text}], "wantDiagnostics": True}
        self.notify("textDocument/didChange", change)
        return self.diagnostics(name)

    def save(self, name: str, text: str) -> None:
        (self.root / name).write_text(text)
        self.notify("textDocument/didSave", {"textDocument": {"uri": self.uri(name)}})

    def diagnostics(self, name: str, until: Callable[[list[Json]], object] = lambda _: True) -> list[Json]:
        """Waits for the next diagnostics of the buffer's present text that satisfy `until`."""

        def is_awaited(message: Json) -> bool:
            parameters = message.get("params", {})
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and (parameters["uri"], parameters.get("version")) == (self.uri(name), self.versions[name])
                and bool(until(parameters["diagnostics"]))
            )

        return list(self._take(is_awaited)["params"]["diagnostics"])

    def _take(self, is_awaited: Callable[[Json], bool]) -> Json:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (matching := [message for message in self.unread if is_awaited(message)]):
            message = self.incoming.get(timeout=max(deadline - time.monotonic(), 0))
            if message is None:
                self.log.seek(0)
                raise EOFError(f"the server ended: {self.log.read().decode()}")
            self.unread.append(message)
        self.unread.remove(matching[0])
        return matching[0]

    def _send(self, message: Json) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self) -> None:
        stream = self.process.stdout
        assert stream
        while header := stream.readline():
            stream.readline()
            self.incoming.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self.incoming.put(None)
