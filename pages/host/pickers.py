"""The controls that choose the data, with the way to the reader's own."""

from core.data.source import OWN
from pages.kit.picker import DataPicker
from pages.kit.settings import Choice

from . import state, widgets
from .own import editor, notes, table
from .own.workspace import my_workspace
lazy from .live_view import LiveView


def show_data_picker(view: LiveView, picker: DataPicker) -> None:
    words = state.words(view.page, "data")
    row = view.side.container(
        horizontal=True, wrap=False, vertical_alignment="bottom", gap="xxsmall"
    )
    with row:
        name = widgets.control(
            picker.setting, words, view.name, listed=True, on_choice=editor.open_if_missing
        )
        widgets.folded(picker.details(name), words, view.name, "details")
    if name in picker.extra and view.state.carried.get("data") == name:
        del view.state.carried["data"]  # no other page has it
    loaded = my_workspace().loaded.get(name)
    if name in OWN:
        with view.side.container(key=f"own-row-{view.name}", horizontal=True, gap="small"):
            editor.offer(view, picker.setting)
            if loaded and loaded.table:
                notes.download(loaded, view.name)
    if loaded:
        notes.explain(view, loaded, picker.source(view))
    if loaded and loaded.table:
        with view.side:
            table.offer_rescaling(
                my_workspace(), state.words("own.table"), f"{view.name}-own-scale"
            )


def show_picture_picker(view: LiveView, setting: Choice) -> None:
    with view.side:
        widgets.control(setting, state.words("data"), view.name, on_choice=editor.open_if_missing)
        editor.offer(view, setting)
