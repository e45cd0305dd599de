"""The pages, in reading order. A page's name is its URL path."""

HOME = "home"
PARTS = {
    "spread": ("adding_noise", "spreading", "what_fades", "schedules"),
    "pull": ("normal_tangent", "dimension", "pca", "iteration"),
}
QUESTIONS = tuple(name for part in PARTS.values() for name in part)
PAGES = (HOME, *QUESTIONS)


def script(page: str) -> str:
    return f"pages/{PAGES.index(page)}_{page}.py"


def neighbour(page: str, step: int) -> str:
    """The page `step` places on. The home page stands before the first and after the last."""
    return PAGES[(PAGES.index(page) + step) % len(PAGES)]
