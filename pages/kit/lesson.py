"""What a page is made of. Its words are in `assets/text/<name>.toml`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import catalog
from .link import LinkState, outlives_a_step
from .settings import KNOWN, Choice, Switch, spell
from .tour import Step
from .touring import Touring
from .view import View

KNOWN.update(("scene", "tab", "try", "tour", "pin"))


@dataclass(frozen=True)
class Scene:
    """One idea: a stage, or a chart or two, with controls and a one-sentence answer.

    Words, under `<scene>.`: `title` and `intro` (the main scene has neither), and for each "try
    this" step `try.<step>` with its hint `try.<step>.look`. A step returns the settings that the
    scene reads to their defaults, then sets those that it names. The reader's own data and answers
    stay, unless the step names another data set.
    """

    name: str
    show: Callable[[View], None]
    tries: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    book: str = ""  # where the book has it: a key under `in_book.`. Without one, it goes beyond.
    tour: tuple[Step, ...] = ()  # for a scene with a stage

    def __post_init__(self) -> None:
        KNOWN.update((f"tour_{self.name}", f"pin_{self.name}"))

    def link_name(self, kind: str, page: str) -> str:
        """The name of its "tour" or its "pin" in a link. The main scene's is the plain word."""
        is_lesser = page in catalog.PAGES and catalog.lesson(page).main.name != self.name
        return f"{kind}_{self.name}" if is_lesser else kind

    def play(self, view: View, state: LinkState) -> None:
        """Shows the scene, and notes in `state` which settings it reads."""
        state.running, state.read_by[self.name] = self.name, {}
        try:
            name = self.link_name("tour", state.page)
            view.begin(self, Touring(self.tour, self.name, name, state) if self.tour else None)
            self.show(view)
        finally:
            state.running = ""

    def step(self, state: LinkState) -> str | None:
        """The step that the reader took last."""
        name, _, step = state.values.get("try", "").partition(".")
        return step if name == self.name and step in self.tries else None

    def step_on_show(self, state: LinkState) -> str | None:
        """That step, if the picture is still the one that its hint describes."""
        step = self.step(state)
        return step if step and state.stands_at(self.name, self.tries[step]) else None

    def take(self, state: LinkState, step: str | None) -> None:
        """Sets the scene as the step says. With no step, it is as it opens."""
        state.touched = f"{state.page}-{self.name}"
        state.put(self.link_name("tour", state.page), None)
        for name in state.read_by.get(self.name, {}):
            if not (outlives_a_step(name) or state.is_readers_own(name)):
                state.put(name, None, here_only=True)
        for name, value in self.tries.get(step or "", {}).items():
            state.put(name, spell(value), here_only=True)
        state.put("try", step and f"{self.name}.{step}")


@dataclass(frozen=True)
class Exercise:
    """The reader predicts, runs the experiment, then reads why.

    `run` shows a chart or a table, and returns the values for the explanations. Words, under
    `<exercise>.`: `title`, `question`, `why`, each `option.<name>`, and for each wrong option
    `option.<name>.why`.
    """

    name: str
    options: tuple[str, ...]
    right: str
    run: Callable[[View], Mapping[str, object]]
    problem: str = ""  # the book's number, such as "2" or "3(a)"

    def settings(self) -> tuple[Choice, Switch]:
        """The reader's prediction, and whether the experiment has been run."""
        return Choice(f"guess_{self.name}", "", self.options), Switch(f"run_{self.name}")


@dataclass(frozen=True)
class Paper:
    authors: str
    title: str
    url: str


@dataclass(frozen=True)
class Lesson:
    """Words: `remember.1` to `remember.3`, and in `onward` why the next question follows."""

    name: str
    main: Scene
    tabs: tuple[Scene, ...]  # the two or three that everyone should see, in the chapter's order
    exercises: tuple[Exercise, ...] = ()
    source: tuple[Callable[..., Any], ...] = ()  # the `core` functions whose code the page shows
    papers: tuple[Paper, ...] = ()
    further: tuple[Scene, ...] = ()  # folded away
    merged: Mapping[str, str] = field(default_factory=dict)  # a former scene -> the one that has it

    def scenes(self) -> dict[str, Scene]:
        return {scene.name: scene for scene in (self.main, *self.tabs, *self.further)}

    def tab_setting(self) -> Choice:
        """The open tab. Without it, the first is open."""
        return Choice("tab", "", tuple(self.scenes())[1:])

    def follow_merges(self, values: dict[str, str]) -> None:
        """Points a link's `values` from a former scene to the one that has it now."""
        for name in ("tab", "scene"):
            if now := self.merged.get(values.get(name, "")):
                values[name] = now
                if now == self.main.name:
                    del values[name]

    def parts(self) -> dict[str, Scene | Exercise]:
        """Everything that can be presented, in order."""
        return {**self.scenes(), **{exercise.name: exercise for exercise in self.exercises}}
