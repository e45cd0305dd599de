"""Makes the README's pictures again: python -m tests.browser.readme_pictures

The moving one is the home page's film, frame by frame as the stage saves it for a slide.
"""

from PIL import Image

from tests.browser.reader import part
from tests.serving import LAPTOP, ROOT, chromium, serve, visit

NAMES = {"en": "{}", "ko": "{}.ko"}
FRAME_MS, REST_MS = 110, 1200


def slide(page, stop):
    part(page, "slider").evaluate(
        "(slider, stop) => { slider.value = stop; slider.dispatchEvent(new Event('input')); }", stop
    )
    with page.expect_download() as download:
        part(page, "png").dispatch_event("click")
    page.wait_for_timeout(120)  # Chromium drops downloads that come faster than ten a second
    return Image.open(download.value.path()).convert("RGB").resize((800, 450), Image.LANCZOS)


def save_film(page, path):
    stops = range(0, int(part(page, "slider").get_attribute("max")) + 1, 2)
    frames = [slide(page, stop) for stop in stops]
    palette = frames[0].quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    durations = [REST_MS, *[FRAME_MS] * (len(rest) - 1), REST_MS]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def main():
    with serve() as server, chromium() as browser:
        for language, name in NAMES.items():
            page = browser.new_page(viewport=LAPTOP)
            visit(page, f"{server.url}/?frame=2&lang={language}")
            save_film(page, ROOT / "docs" / f"{name.format('film')}.gif")
            visit(page, f"{server.url}/normal_tangent?tour=5&lang={language}")
            page.wait_for_timeout(1000)  # the step fades in
            page.screenshot(path=ROOT / "docs" / f"{name.format('screenshot')}.png")


if __name__ == "__main__":
    main()
