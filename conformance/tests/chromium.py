"""Headless Chromium, driven through its DevTools pipe."""

import base64
import contextlib
import json
import os
import shutil
import subprocess
import threading

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowRight": 39, "ArrowDown": 40}
LONGEST_SECONDS = 300


class Browser:
    def __init__(self, process):
        self.events = []
        self._process, self._unread, self._session = process, b"", {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.send(f"{domain}.enable")

    def _receive(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, "Chromium has ended"
            self._unread += more
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        self.events += [message] * ("method" in message)
        return message

    def send(self, method, **parameters):
        message = {"id": 1, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (reply := self._receive()):
            pass
        assert "result" in reply, reply
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, url, *, scripts=True, scheme="light", width=1400, height=900):
        self.send("Emulation.setScriptExecutionDisabled", value=not scripts)
        media = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("Emulation.setEmulatedMedia", features=media)
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        for each in ("about:blank", url):  # Or a new fragment would not load the page anew.
            self.events.clear()
            self.send("Page.navigate", url=each)
            while not self.seen("Page.loadEventFired"):
                self._receive()

    def value(self, expression):
        """This works with the page's scripts off, too."""
        found = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def press(self, key):
        code = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key]}
        text = {"text": "\r"} if key == "Enter" else {}
        self.send("Input.dispatchKeyEvent", type="keyDown", **code, **text)
        self.send("Input.dispatchKeyEvent", type="keyUp", **code)

    def click(self, selector):
        """With the mouse, so that it misses what is hidden or covered."""
        x, y = self.value(
            f"{{ const found = document.querySelector({json.dumps(selector)});"
            "found.scrollIntoView({block: 'center'}); const box = found.getClientRects()[0];"
            "[box.x + box.width / 2, box.y + box.height / 2] }"
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


@contextlib.contextmanager
def started(profile_folder):
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    assert program, "these tests need chromium on PATH"
    flags = [*FLAGS.split(), f"--user-data-dir={profile_folder}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)  # As root, it does not start otherwise.
    # The pipe is the descriptors 3 and 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(LONGEST_SECONDS, process.kill)
        watchdog.start()
        try:
            yield Browser(process)
        finally:
            watchdog.cancel()
            process.terminate()
