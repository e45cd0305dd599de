"""The parts of a page that are words alone, as HTML for the live app and for exported files."""

from . import catalog
from .lesson import Scene
from .text import Words

_MODEL_PARTS = {  # the parts of a real model, and the questions that explain each
    "latent": ("what_fades", "dimension", "pca"),
    "schedule": ("adding_noise", "spreading", "schedules"),
    "network": ("normal_tangent", "iteration"),
    "text": ("iteration",),
}
_MODEL_FLOW = ("noise", "loop", "latent", "picture")


def number(page: str) -> str:
    return f'<span class="number">{catalog.PAGES.index(page)}</span>'


def title(words: Words, page: str, beside: str = "") -> str:
    question = words.html(f"questions.{page}")
    return (
        f'<h1 class="question">{number(page)}<span>{question} <small>{beside}</small></span></h1>'
    )


def home_title(words: Words) -> str:
    name = f"{words.html('app_name')} <small>{words.html('home.tagline')}</small>"
    return f'<h1 class="question"><span>{name}</span></h1>'


def place_in_book(words: Words, scene: Scene) -> str:
    kind = "in-book" if scene.book else "in-book beyond"
    return f'<span class="{kind}">{words.html("in_book." + (scene.book or "beyond"))}</span>'


def progress_badge(words: Words, page: str, finished: list[str]) -> str:
    """For a question's card on the home page, once the reader has finished any."""
    if page in finished:
        return f'<p class="finished">{words.html("home.finished")}</p>'
    if finished and page == catalog.first_unfinished(finished):
        return f'<p class="finished next">{words.html("home.next")}</p>'
    return ""


def takeaways(words: Words) -> str:
    """Three lines to remember, and why the next question follows."""
    lines = "".join(f"<li>{words.html(f'remember.{line}')}</li>" for line in "123")
    return f'<div class="takeaways"><ol>{lines}</ol><p>{words.html("onward")}</p></div>'


def recap(words: Words) -> str:
    """The eight answers, and the real model that they add up to."""
    words = Words(words.language, "recap")
    answers = "".join(
        f"<li>{number(page)}<span>{words.html(f'answer.{page}')}</span></li>"
        for page in catalog.QUESTIONS
    )
    flow = "".join(
        f'<li class="{step}"><strong>{words.html(f"flow.{step}")}</strong>'
        f"<small>{words.html(f'flow.{step}.note')}</small></li>"
        for step in _MODEL_FLOW
    )
    parts = "".join(
        f"<div><dt>{words.html(f'part.{part}')} {''.join(map(number, pages))}</dt>"
        f"<dd>{words.html(f'part.{part}.how')}</dd></div>"
        for part, pages in _MODEL_PARTS.items()
    )
    return (
        f'<div class="recap"><h2 class="section">{words.html("title")}</h2>'
        f'<ol class="answers">{answers}</ol><h3>{words.html("model")}</h3>'
        f'<ol class="flow">{flow}</ol><dl>{parts}</dl><p>{words.html("source")}</p></div>'
    )
