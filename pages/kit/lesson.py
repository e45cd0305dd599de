"""What a page is made of. Its words are in `assets/text/<name>.toml`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pages.host import state

from .settings import KNOWN, Choice, Switch, spell

if TYPE_CHECKING:
    from pages.host.view import View

KNOWN.update(("scene", "tab", "try"))
_OUTLIVE_A_STEP = {"lang", "seed", "present", "hide", "scene", "tab"}


@dataclass(frozen=True)
class Scene:
    """One idea: a stage, or a chart or two, with controls and a one-sentence answer.

    Words, under `<scene>.`: `title` and `intro` (the main scene has neither), and for each "try
    this" step `try.<step>` with `try.<step>.look`. A step returns the settings that the scene
    reads to their defaults, then sets those that it names.
    """

    name: str
    show: Callable[["View"], None]
    tries: Mapping[str, Mapping[str, object]] = field(default_factory=dict)

    def step(self) -> str | None:
        """The step that the reader has taken."""
        name, _, step = state.current().values.get("try", "").partition(".")
        return step if name == self.name and step in self.tries else None

    def take(self, step: str | None) -> None:
        """Sets the scene as the step says. With no step, it is as it opens."""
        now = state.current()
        now.touched = f"{now.page}-{self.name}"
        for name in now.read_by.get(self.name, set()) - _OUTLIVE_A_STEP:
            now.put(name, None, here_only=True)
        for name, value in self.tries.get(step or "", {}).items():
            now.put(name, spell(value), here_only=True)
        now.put("try", step and f"{self.name}.{step}")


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
    run: Callable[["View"], Mapping[str, object]]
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
    name: str
    main: Scene
    tabs: tuple[Scene, ...]
    exercises: tuple[Exercise, ...]
    source: tuple[Callable[..., Any], ...]  # the `core` functions whose code the page shows
    papers: tuple[Paper, ...]

    def parts(self) -> dict[str, Scene | Exercise]:
        """Everything that can be presented, in order."""
        parts: list[Scene | Exercise] = [self.main, *self.tabs, *self.exercises]
        return {part.name: part for part in parts}
