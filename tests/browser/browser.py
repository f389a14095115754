"""Drives a headless Chromium through its DevTools pipe, so that no port is opened. It opens local files only."""

import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]
PATIENCE_S = 120
DESKTOP, PHONE = (1366, 900), (375, 740)
A4 = (687, 1016)  # within the page's margins of 14 mm


class Browser:
    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise SystemExit("There is no chromium on PATH: install it, or name it in CHROMIUM.")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        their_input, self.to_browser = os.pipe()
        self.from_browser, their_output = os.pipe()

        def as_three_and_four() -> None:
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (their_input, their_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        # As root it does not start with its sandbox.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self.profile.name}", "about:blank"], close_fds=False,
            preexec_fn=as_three_and_four, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(their_input)
        os.close(their_output)
        self.pending, self.sent = b"", 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        page = self.call("Target.createTarget", url="about:blank")
        self.session = {"sessionId": self.call("Target.attachToTarget", flatten=True, **page)["sessionId"]}
        for domain in "Page", "Runtime", "Network":
            self.call(f"{domain}.enable")

    def close(self) -> None:
        # It ends when its pipe does.
        os.close(self.to_browser)
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self.profile.cleanup()

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.pending:
            ready = select.select([self.from_browser], [], [], PATIENCE_S)[0]
            more = os.read(self.from_browser, 1 << 20) if ready else b""
            if not more:
                raise RuntimeError("Chromium has ended, or does not answer")
            self.pending += more
        text, self.pending = self.pending.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> dict[str, Any]:
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": params, **self.session}
        os.write(self.to_browser, json.dumps(request).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def seen(self, method: str) -> list[dict[str, Any]]:
        """The events of that kind since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path: Path, size: tuple[int, int] = DESKTOP, scripts: bool = True) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=1,
                  mobile=size == PHONE)
        self.call("Emulation.setTouchEmulationEnabled", enabled=size == PHONE)
        self.call("Emulation.setScrollbarsHidden", hidden=True)
        self.call("Emulation.setEmulatedMedia", media="print" if size == A4 else "")
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events.clear()
        self.call("Page.navigate", url=path.resolve().as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def ask(self, expression: str) -> Any:
        """In it, one(selector) and all(selector) give elements, and box(element) its place in the window."""
        answer = self.call("Runtime.evaluate", returnByValue=True, awaitPromise=True, expression=f"""{{
            const one = selector => document.querySelector(selector), box = node => node.getBoundingClientRect();
            const all = (selector, within = document) => [...within.querySelectorAll(selector)];
            {expression} }}""")
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def settle(self) -> None:
        self.ask("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def place(self, selector: str, share: float = 0.5) -> dict[str, float]:
        """Brings an element into view, and gives the point at that share of its width."""
        return self.ask(f"""const node = one({json.dumps(selector)}); node.scrollIntoView({{block: 'center'}});
            const {{x, y, width, height}} = node.getClientRects()[0]; ({{x: x + {share} * width, y: y + height / 2}})""")

    def hover(self, place: dict[str, float]) -> None:
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **place)
        self.settle()

    def click(self, selector: str) -> None:
        place = self.place(selector)
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
        self.settle()

    def touch(self, place: dict[str, float]) -> None:
        self.settle()
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def press(self, key: str) -> None:
        code = {"Tab": 9, "Enter": 13, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}[key]
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code,
                  text="\r" if key == "Enter" else "")
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)
