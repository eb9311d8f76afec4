"""WebKitGTK under Xvfb, driven over the WebDriver protocol."""

import http.client
import json
import time
from contextlib import ExitStack, closing, contextmanager

from tests.integration.programs import at_home_in, program
from tests.servers import PATIENCE_SECONDS, Process, free_port

_AGAIN_AFTER_SECONDS = 3
_ANSWER_SECONDS = PATIENCE_SECONDS / 2  # So that a call which hangs leaves time for another.


class WebDriverError(Exception):
    pass


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""

    def call(self, method, path, body=None):
        try:
            with closing(
                http.client.HTTPConnection("127.0.0.1", self._port, timeout=_ANSWER_SECONDS)
            ) as driver:
                driver.request(method, self._session + path, body if body is None else json.dumps(body))
                response = driver.getresponse()
                value = json.load(response)["value"]
        except (OSError, http.client.HTTPException, ValueError) as error:
            raise WebDriverError(repr(error)) from error
        if response.status != 200:
            raise WebDriverError(value)
        return value

    def until(self, what, is_done, act=lambda: None):
        """Acts again while it is not done, so the act must be safe to repeat.

        During a navigation the driver answers with all kinds of errors, and each only means "not yet".
        """
        deadline, act_at, problem = time.monotonic() + PATIENCE_SECONDS, 0, None
        while time.monotonic() < deadline:
            try:
                if value := is_done():
                    return value
                if time.monotonic() >= act_at:
                    act()
                    act_at = time.monotonic() + _AGAIN_AFTER_SECONDS
            except WebDriverError as error:
                problem = error
            time.sleep(0.1)
        raise AssertionError(f"Gave up waiting for {what}. The driver's last error: {problem}")

    def start(self):
        self.until("the driver", lambda: self.call("GET", "/status"))
        session = self.until("the browser", lambda: self.call("POST", "/session", {"capabilities": {}}))
        self._session = f"/session/{session['sessionId']}"

    def open(self, url):
        self.call("POST", "/url", {"url": url})

    def run(self, script, *args):
        return self.call("POST", "/execute/sync", {"script": script, "args": args})

    def shows(self, text):
        return self.run(
            "return document.readyState == 'complete' && document.body.innerText.includes(arguments[0])", text
        )

    def click(self, xpath):
        self.call("POST", f"{self._element(xpath)}/click", {})

    def fill(self, xpath, text):
        field = self._element(xpath)
        self.call("POST", f"{field}/clear", {})
        self.call("POST", f"{field}/value", {"text": text})

    def _element(self, xpath):
        (reference,) = self.call("POST", "/element", {"using": "xpath", "value": xpath}).values()
        return f"/element/{reference}"


@contextmanager
def running_webkit(folder):
    """The browser is in the driver's process group, and is killed with it."""
    xvfb, driver, port = program("Xvfb"), program("WebKitWebDriver"), free_port()
    environment = at_home_in(folder) | {
        "GDK_BACKEND": "x11",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    with ExitStack() as cleanup:
        # With -displayfd, Xvfb takes a free display and prints its number once it is ready.
        options = ("-displayfd", 1, "-screen", 0, "1024x1400x24", "-nolisten", "tcp", "-noreset")
        screen = cleanup.enter_context(
            closing(Process(environment, folder / "xvfb.log", *options, python=xvfb))
        )
        cleanup.callback(screen.stop)  # Killed, it would leave its socket behind.
        environment["DISPLAY"] = ":" + screen.wait_for_output(r"(?m)^(\d+)\n")[1]
        options = ("--host=127.0.0.1", f"--port={port}")
        cleanup.enter_context(closing(Process(environment, folder / "driver.log", *options, python=driver)))
        browser = WebKit(port)
        browser.start()
        yield browser
