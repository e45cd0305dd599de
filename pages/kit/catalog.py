"""The pages, in reading order. A page's name is its URL path."""

from importlib import import_module

lazy from .lesson import Lesson

HOME = "home"
PARTS = {
    "spread": ("adding_noise", "spreading", "what_fades", "schedules"),
    "pull": ("normal_tangent", "dimension", "pca", "iteration"),
}
QUESTIONS = tuple(name for part in PARTS.values() for name in part)
PAGES = (HOME, *QUESTIONS)


def script(page: str) -> str:
    return f"pages/{PAGES.index(page)}_{page}.py"


def lesson(page: str) -> Lesson:
    """Imported on demand, since a lesson brings its mathematics along."""
    return import_module(f"pages.lessons.{page}").LESSON


def first_unfinished(finished: list[str]) -> str | None:
    return next((page for page in QUESTIONS if page not in finished), None)


def neighbour(page: str, step: int) -> str:
    """The page `step` places on. The home page stands before the first and after the last."""
    return PAGES[(PAGES.index(page) + step) % len(PAGES)]
