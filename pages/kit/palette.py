"""The app's colours, by name. A symbol keeps its ink in formulas, words and pictures."""

from itertools import pairwise

INKS: dict[str, tuple[str, str]] = {  # light theme, dark theme
    # The book's own colours.
    "x": ("#1b9e77", "#3fd0a2"),
    "t": ("#a67a63", "#d4a88f"),
    "dt": ("#006600", "#6fcf6f"),
    "D": ("#8787ff", "#adadff"),
    "eps": ("#1f6066", "#6cc3cb"),
    "sigma": ("#4c5d80", "#9fb3dc"),
    # Clean data, a denoiser's output, the two parts of an error, and the weights.
    "data": ("#39424e", "#c3cad4"),
    "f": ("#d97306", "#ffb04d"),
    "normal": ("#cf2a68", "#ff7fae"),
    "tangent": ("#1a72cf", "#6db6ff"),
    "weight": ("#7c3fd6", "#c3a0ff"),
    # Other denoisers, and a tempting mistake.
    "linear": ("#9b3fb0", "#e19cf0"),
    "learned": ("#0b87a0", "#55d2ea"),
    "wrong": ("#cc3325", "#ff8a7d"),
    # Neutrals, from the text's colour to the stage's background.
    "ink": ("#20262e", "#e7eaee"),
    "muted": ("#646d7a", "#9aa4b2"),
    "faint": ("#cfd2d6", "#3d4653"),
    "grid": ("#eeeeea", "#232a34"),
    "paper": ("#ffffff", "#171c24"),
}
_NEUTRALS = ("ink", "muted", "paper")
_HUES = "#a278e4 #6d8af3 #009ce9 #00aac8 #00b096 #33ac5a #869f00 #b88b00 #d77600 #e36654"


def _blend(first: str, second: str, share: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


LETTERS = {
    name: (light if name in _NEUTRALS else _blend(light, "#000000", 0.24), dark)
    for name, (light, dark) in INKS.items()
}
"""Letters need more contrast than marks do, so on light paper they take a darker shade."""

RAMP = [_blend(a, b, k / 7) for a, b in pairwise(_HUES.split()) for k in range(7)] + [_HUES[-7:]]
"""64 colours of equal lightness, from violet to red."""


def ink_rules(dark: bool, scope: str = ":root") -> str:
    """CSS for one theme: it gives each ink a variable and a class, and recolours formulas."""
    variables, rules = [], []
    for name, (light, _) in INKS.items():
        red, green, blue = bytes.fromhex(light[1:])
        variables += [
            f"--ink-{name}: {INKS[name][dark]}",
            f"--letters-{name}: {LETTERS[name][dark]}",
        ]
        rules += [
            f".ink-{name} {{font-weight: 600}}",
            f'.ink-{name}, .katex [style*="{light}"], .katex [style*="({red}, {green}, {blue})"]'
            f" {{color: var(--letters-{name}) !important}}",
        ]
    return "\n".join([f"{scope} {{{'; '.join(variables)}}}", *rules])
