"""Frames a second while the probe is dragged, 150 ms from the server.

python -m tests.benchmarks.probe
"""

from pages.kit.recording import record
from tests.benchmarks.controls import new_page
from tests.benchmarks.delay import delayed
from tests.benchmarks.report import head, row
from tests.browser.reader import part, point_in
from tests.serving import chromium, serve, visit

LINKS = ("normal_tangent", "normal_tangent?sigma=2", "normal_tangent?data=spiral", "pca")
CIRCLE = """async (handle, [x, y]) => {
    const root = handle.closest(".stage"), start = performance.now();
    const before = Number(root.dataset.draws);
    for (let k = 0; performance.now() - start < 2000; k++) {
        const place = { clientX: x - 80 + 80 * Math.cos(k / 6), clientY: y + 80 * Math.sin(k / 6) };
        handle.dispatchEvent(new PointerEvent("pointermove", { ...place, bubbles: true }));
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    return (1000 * (Number(root.dataset.draws) - before)) / (performance.now() - start);
}"""


def main():
    with chromium() as browser, serve() as server, delayed(server.url, 0.15) as far:
        head("Link", "Frames/s", "Film, KB", "Lattice and tour, KB")
        for link in LINKS:
            staged = record(link).stages[0]
            sizes = len(staged.film.content), sum(len(film.content) for film in staged.later())
            with new_page(browser) as page:
                page.set_default_timeout(60_000)
                handle = part(visit(page, f"{far}/{link}"), "probe")
                page.mouse.move(*(place := point_in(handle)))
                page.mouse.down()
                row(link, f"{handle.evaluate(CIRCLE, place):.0f}", *(n // 1000 for n in sizes))


if __name__ == "__main__":
    main()
