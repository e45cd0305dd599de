"""A scene's tour in a reader's link, and what the stage is told of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from .link import LinkState, is_answer, outlives_a_step
from .numbers import plain
from .settings import Point, Slider, Whole, spell
from .text import Words
from .tour import MoveProbe, Play, Predict, Slide, Step, Turn, settled

_TOUCHED_BY = {Slide: "slider", Play: "play", MoveProbe: "probe", Turn: "turn"}
_NEEDED_TO_TOUCH = {"slider": ("slider",), "play": ("slider",), "probe": ("probe",)}


def _with_titles(names: Iterable[str]) -> set[str]:
    """A panel brings its title. For any other name, the title is of nothing."""
    return {each for name in names for each in (name, f"{name}.title")}


class Touring:
    """`name` is the tour's own in a link. Steps count from 1, and 0 is no tour."""

    def __init__(self, steps: Sequence[Step], scene: str, name: str, state: LinkState) -> None:
        self.steps, self.scene, self.state = settled(steps), scene, state
        self.setting = Whole(name, 0, range(len(steps) + 1))
        values = state.values
        if values.get("scene") == scene and name not in values and "tour" in state.unchecked:
            values[name] = values.pop("tour")  # in a presentation, `tour` is the shown scene's
            state.unchecked ^= {"tour", name}
        is_new = name in state.unchecked
        self.step = state.get(self.setting)
        self._linked = self.steps[self.step - 1] if is_new and self.step else Step("")
        for setting, value in self._linked.settings.items():
            if values.setdefault(setting, spell(value)) == spell(value):
                state.carried.pop(setting, None)  # the tour chose it, so it stays on this page

    def place(self, slider: Slider | None, probe: Point | None) -> None:
        """Puts these where a link's step has them, unless the link says otherwise."""
        for setting, value in ((slider, self._linked.value), (probe, self._linked.probe)):
            if setting and value is not None:
                self.state.values.setdefault(setting.name, spell(value))

    def arrange(self, number: int) -> None:
        """Gives the scene a step's settings. The reader's own data is set aside, not lost."""
        named = {name for step in self.steps for name in step.settings}
        for name in self.state.read_by[self.scene].keys() | named:
            if not (outlives_a_step(name) or is_answer(name) or name == "strokes"):
                self.state.put(name, None, here_only=True)
        for name, value in self.steps[min(number, len(self.steps)) - 1].settings.items():
            self.state.put(name, spell(value), here_only=True)

    def skip(self) -> None:
        """Brings back the data that the reader had chosen before the tour."""
        self.arrange(len(self.steps))
        for name in self.state.read_by[self.scene].keys() & self.state.carried.keys():
            self.state.put(name, self.state.carried[name])

    def _is_offered(self) -> bool:
        """Whether the tour may open unasked. It may set an example aside, but not own data."""
        state = self.state
        if not state.invites_tour or state.values.keys() & {"present", "hide"}:
            return False
        as_brought = {name for name, _ in state.brought.items() & state.values.items()}
        examples = {name for name in as_brought if not state.is_readers_own(name)}
        is_main = self.setting.name == "tour"
        return state.stands_at(self.scene, {}, examples if is_main else set())

    def cue(
        self, words: Words, html: Callable[[str], str], slider: Slider | None, probe: Point | None
    ) -> dict[str, Any]:
        """`html(key)` gives a sentence with the scene's fixed values in it."""
        free = {setting.name for setting in (slider, probe) if setting}
        shows: set[str] = set()
        steps = []
        for step in self.steps:
            key = f"tour.{step.name}"
            touch = step.touch or _TOUCHED_BY.get(type(step.task), "")
            adds = (*step.adds, *_NEEDED_TO_TOUCH.get(touch, ()))
            shows = (shows | _with_titles(adds)) - set(step.drops)
            is_wordless = step is self.steps[-1] and not words.find(key)
            default = slider.default if slider else 0.0
            steps.append(
                {
                    "name": step.name,
                    "sentence": html("stage.closing" if is_wordless else key),
                    "done": words.find(f"{key}.done") and html(f"{key}.done"),
                    "task": step.task and _task(step, words, html, slider),
                    "shows": sorted(shows),
                    "adds": step.adds,
                    "reveals": sorted(_with_titles(step.reveals)),
                    "focus": step.focus,
                    "fills": step.fills,
                    "touch": touch,
                    "value": default if step.value is None else step.value,
                    "probe": probe and (step.probe or probe.default),
                    "fits": self.state.stands_at(self.scene, step.settings, free),
                }
            )
            shows |= _with_titles(step.reveals)
        return {
            "step": self.step,
            "offered": self._is_offered(),
            "clicker": not self.state.single_step,
            "steps": steps,
        }


def _task(
    step: Step, words: Words, html: Callable[[str], str], slider: Slider | None
) -> dict[str, Any]:
    task, key = step.task, f"tour.{step.name}"
    assert task
    kind = type(task).__name__
    if isinstance(task, Predict):
        options = [
            {"name": o, "label": html(f"{key}.option.{o}"), "why": html(f"{key}.option.{o}.why")}
            for o in task.options
        ]
        return {"kind": kind, "options": options, "right": task.right}
    if words.find(f"{key}.task"):
        return {"kind": kind, "words": html(f"{key}.task"), **asdict(task)}
    goal = ""
    if isinstance(task, Slide) and slider:
        goal = f"{slider.symbol or words.say(slider.label)}\xa0=\xa0{plain(task.to)}"
    return {"kind": kind, "words": words.html(f"stage.task.{kind}", goal=goal), **asdict(task)}
