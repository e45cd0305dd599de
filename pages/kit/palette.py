"""The app's colours, by name. A symbol keeps its ink in formulas, words and pictures."""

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


def ink_rules() -> str:
    """CSS that gives each ink a variable and a class, and recolours formulas for the theme."""
    rules = []
    for name, (light, dark) in INKS.items():
        red, green, blue = bytes.fromhex(light[1:])
        # Letters need more contrast than marks do, so they take a darker shade.
        letters = f"light-dark(color-mix(in srgb, {light} 76%, #000), {dark})"
        rules += [
            f":root, :host {{--ink-{name}: light-dark({light}, {dark})}}",
            f".ink-{name} {{font-weight: 600}}",
            f'.ink-{name}, .katex [style*="{light}"], .katex [style*="({red}, {green}, {blue})"]'
            f" {{color: {letters} !important}}",
        ]
    return "\n".join(rules)
