"""python -m tools.benchmarks.one_file FILE times d10-kiosk.html in Chromium, beside bare Pyodide.

Each start has a new browser, so nothing is cached, and the two kinds take turns.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from tools.one_file import parts
from tools.playing.browser import chromium
from tools.playing.players import START_MS
from tools.playing.static_host import static_host

STARTS, ROUNDS, CHECKS = 5, 5, 5
TYPING_MS = 20_000  # No pupil writes a search more quickly than this.

HALVING = """\
def search(low, high, roller):
    while True:
        guess = (low + high) // 2
        answer = roller(guess)
        if answer == "correct":
            return guess
        if answer == "too high":
            high = guess - 1
        else:
            low = guess + 1
"""

BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
window.ready = performance.now();
</script>"""

# A message that is posted from a frame's callback arrives once that frame is painted.
WATCH = """
window.painted = (then) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => then(performance.now());
  port2.postMessage("");
});
window.delays = [];
let pressed;
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
const clear = CanvasRenderingContext2D.prototype.clearRect;
CanvasRenderingContext2D.prototype.clearRect = function (...box) {
  clear.apply(this, box);
  const from = pressed;
  pressed = undefined;
  painted((now) => (from ? delays.push(now - from) : (window.ready ??= now)));
};"""


# This presses Check, and gives the milliseconds until the answer is painted.
CHECK = """() => new Promise((done) => {
  const from = performance.now();
  check.click();
  new MutationObserver(() => busy.hidden && painted((now) => done(now - from)))
    .observe(result, { childList: true });
})"""


def start(browser, address):
    page = browser.new_page()
    page.add_init_script(WATCH)
    page.goto(address)
    return page, page.wait_for_function(
        "() => window.ready", polling=500, timeout=START_MS
    ).json_value()


def play(page):
    page.locator("#real-dice").click()
    for _ in range(ROUNDS):
        for key in "62#49#74#61#67#62#a1":
            page.keyboard.press(key, delay=80)
            page.wait_for_timeout(250)
    return page.evaluate("delays")


def wait_for_answers(page, typing_ms):
    """Opens the editor and checks halving at two dice, changing the program before each check."""
    page.locator("#write").click()
    page.wait_for_timeout(typing_ms)
    waits = []
    for n in range(CHECKS):
        page.locator("#program").fill(f"{HALVING}# {n}")
        waits.append(page.evaluate(CHECK))
        assert "Well done" in page.locator("#result").text_content()
        page.locator("#watch").wait_for()
    page.locator("#back").click()
    return waits


def main(file):
    with tempfile.TemporaryDirectory() as scratch:
        parts.fetch(Path(scratch))
        site = Path(scratch, "node_modules", "pyodide")
        (site / "bare.html").write_text(BARE)
        shutil.copy(file, site)
        with static_host(site) as (host, _):
            kinds = {"bare": host + "bare.html", "file": file.as_uri(), "host": host + file.name}
            times = {kind: [] for kind in kinds}
            for _ in range(STARTS):
                for kind, address in kinds.items():
                    with chromium() as browser:
                        times[kind].append(start(browser, address)[1])
                    print(f"{kind}: {times[kind][-1]:.0f} ms", file=sys.stderr)
    with chromium() as browser:
        page, _ = start(browser, file.as_uri())
        first = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        delays = play(page)
        after_typing, *later = wait_for_answers(page, TYPING_MS)
        at_once, *_ = wait_for_answers(page, 0)
    print(f"Size: {file.stat().st_size / 1e6:.1f} MB. Progress shows after {first:.0f} ms.")
    bare = statistics.median(times["bare"])
    for kind, each in times.items():
        median = statistics.median(each)
        spread = f"{min(each):.0f} to {max(each):.0f}"
        print(f"Start, {kind}: {median:.0f} ms ({spread}), {median / bare:.2f} of bare")
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"Key to painted frame: median {median:.0f} ms, 95% {slow:.0f} ms, of {len(delays)}")
    for kind, wait in {
        "the first, after typing": after_typing,
        "each later one": statistics.median(later),
        "the first, as soon as the editor opens": at_once,
    }.items():
        share = wait / statistics.median(times["file"])
        print(f"Check to answer, {kind}: {wait:.0f} ms, {share:.2f} of the start from a file")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
