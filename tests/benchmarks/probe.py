"""Frames a second while the probe is dragged, 150 ms from the server.

python -m tests.benchmarks.probe
"""

from pages.kit.recording import record
from tests.benchmarks.controls import frame_rates, new_page
from tests.benchmarks.delay import delayed
from tests.benchmarks.report import head, row
from tests.serving import chromium, serve, visit

LINKS = (
    "normal_tangent",
    "normal_tangent?sigma=2",
    "normal_tangent?data=spiral",
    "pca",
    "normal_tangent?scene=night&present=1",
)


def main():
    with chromium() as browser, serve() as server, delayed(server.url, 0.15) as far:
        head("Link", "Frames/s", "Film, KB", "Lattice and tour, KB")
        for link in LINKS:
            staged = record(link).stages[0]
            sizes = len(staged.film.content), sum(len(film.content) for film in staged.later())
            with new_page(browser) as page:
                page.set_default_timeout(60_000)
                _, rate = frame_rates(visit(page, f"{far}/{link}"), "main")
                row(link, rate, *(n // 1000 for n in sizes))


if __name__ == "__main__":
    main()
