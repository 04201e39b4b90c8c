"""What one real browser meets: the bytes of a first visit, and the wait after a click."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import sync_playwright

from tests.browser import chromium

# Stock Voila asks a CDN for a font. That is neither fetched nor counted.
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
ROUNDS, CLICKS_A_ROUND = 10, 36
CLICKS = """async (root, [count, pause]) => {
    const waits = [];
    let way = "next";
    for (let n = 0; n < count; n++) {
        await new Promise((done) => setTimeout(done, pause));
        const atTheEnd = !root.querySelector(`[data-step=${way}][data-on]`);
        if (atTheEnd) way = way === "next" ? "back" : "next";
        const start = performance.now();
        root.querySelector(`[data-step=${way}]`).click();
        await new Promise((done) => {
            const watch = new MutationObserver(() => done(watch.disconnect()));
            watch.observe(root, { attributes: true });
        });
        const changed = performance.now() - start;
        // A task that is queued from an animation frame runs once that frame is painted.
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        waits.push([changed, performance.now() - start]);
    }
    return waits;
}"""


@contextmanager
def opened(ports, lesson):
    """The lesson from each server, in a browser with nothing in its cache."""
    with sync_playwright() as playwright:
        path, flags = chromium.find(playwright), [*chromium.FLAGS, ONLY_LOOPBACK]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        pages = [browser.new_page() for _ in ports]
        for page, port in zip(pages, ports, strict=True):
            page.goto(f"http://127.0.0.1:{port}/voila/render/{lesson}.ipynb?all=1")
            page.wait_for_selector(".cl-drill .cl-prompt")
            page.wait_for_selector("[data-drawn]", state="detached")
            page.wait_for_timeout(2000)
        yield pages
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
        with opened([counter.server_address[1]], lesson):
            counter.shutdown()
            return sum(sizes)


def clicks(servers, lesson, pause):
    """For each server, the milliseconds from pressing Next or Back to new elements, and to paint.

    The servers take turns, so that a slow minute on the machine falls on both.
    """
    with opened([server.port for server in servers], lesson) as pages:
        waits = [[] for _ in pages]
        for _ in range(ROUNDS):
            for page, so_far in zip(pages, waits, strict=True):
                steps = page.locator(".cl", has=page.locator(".cl-steps")).first
                steps.scroll_into_view_if_needed()
                so_far += steps.evaluate(CLICKS, [CLICKS_A_ROUND, pause])
                page.wait_for_timeout(700)  # until its cards have stopped moving
        return [list(zip(*each, strict=True)) for each in waits]
