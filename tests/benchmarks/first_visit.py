"""What one real browser meets: the bytes of a first visit, and the wait after a click."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import sync_playwright

from tests.browser import chromium

# Stock Voila asks a CDN for a font. That is neither fetched nor counted.
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
CLICKS = """async (root, pause) => {
    const waits = [];
    for (let n = 0; n < 200; n++) {
        await new Promise((done) => setTimeout(done, pause));
        const start = performance.now();
        root.querySelector(`[data-step=${n % 2 ? "back" : "next"}]`).click();
        await new Promise((done) => new MutationObserver(done).observe(root, { attributes: true }));
        waits.push(performance.now() - start);
    }
    return waits;
}"""


@contextmanager
def opened(port, lesson):
    with sync_playwright() as playwright:
        path, flags = chromium.find(playwright), [*chromium.FLAGS, ONLY_LOOPBACK]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/voila/render/{lesson}.ipynb")
        page.wait_for_selector(".cl-drill .cl-prompt")
        page.wait_for_timeout(2000)
        yield page
        browser.close()


def first_visit_bytes(server, lesson):
    """Counted on the wire, both ways, so that the websocket is included as it was compressed."""
    sizes = []

    def relay(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sizes.append(len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def serve(browser, *_):
        with socket.create_connection(("127.0.0.1", server.port)) as site:
            threading.Thread(target=relay, args=(browser, site), daemon=True).start()
            relay(site, browser)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), serve) as counter:
        counter.daemon_threads = True
        threading.Thread(target=counter.serve_forever, daemon=True).start()
        with opened(counter.server_address[1], lesson):
            counter.shutdown()
            return sum(sizes)


def clicks(server, lesson, pauses):
    """Milliseconds from each press of Next or Back until the step-through has been redrawn."""
    with opened(server.port, lesson) as page:
        steps = page.locator(".cl", has=page.locator(".cl-steps")).first
        return [steps.evaluate(CLICKS, pause) for pause in pauses]
