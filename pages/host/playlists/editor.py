"""The dialogs in which a teacher adds to her lesson, orders it, and takes it away or opens one."""

import html
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.kit import catalog
from pages.kit.playlist import LONGEST_NOTE, LONGEST_TITLE, MOST_ENTRIES, Entry, Playlist
from pages.kit.playlist_format import MOST_BYTES, Opened, from_file, from_link, to_file, to_link
from pages.kit.text import Words

from .. import compat, dialogs, saving, share, state
from ..markup import notice
from ..own import uploads
from . import mine, playing

_SAFE_LINK_LENGTH = 8000  # many servers and messengers refuse or cut a longer address


def _words() -> Words:
    return state.words("playlist")


# Adding


def _add(part: str) -> None:
    words, now, playlist = _words(), state.current(), mine.get()
    entry = Entry.of_part(now, part)
    st.text(entry.heading(words.language))
    if len(playlist.entries) >= MOST_ENTRIES:
        return notice(words.say("full", most=MOST_ENTRIES), "error")
    if share.has_upload(entry.query):
        notice(words.say("upload"))
    with st.form("playlist-add", border=False):
        note = st.text_input(words.say("note"), max_chars=LONGEST_NOTE, key="playlist-new-note")
        if st.form_submit_button(words.say("add.confirm"), type="primary"):
            end = len(playlist.entries)
            mine.change(playlist.spliced(end, end, replace(entry, note=note)))
            st.toast(words.say("added", count=end + 1))
            dialogs.close()
            st.rerun()
    return None


def add_button(part: str) -> None:
    st.button(
        _words().say("add"),
        key=f"add-{part}",
        icon=":material/playlist_add:",
        type="tertiary",
        on_click=dialogs.show,
        args=(dialogs.Dialog("playlist.add", partial(_add, part)),),
    )


# Looking at a lesson


def _heading(place: playing.Position, words: Words) -> None:
    label = f"{place.index + 1}\\. {place.entry.heading(words.language)}"
    playing.way_to(place, label, f"playlist-go-{place.index}", in_dialog=True)


def _ways_out(code: str, playlist: Playlist, words: Words) -> None:
    with st.container(key="playlist-tools", horizontal=True, vertical_alignment="center"):
        first = playing.Position(code, playlist, 0)
        playing.way_to(
            first,
            words.say("start"),
            "playlist-start",
            in_dialog=True,
            icon=":material/play_arrow:",
        )
        st.download_button(
            words.say("save"),
            to_file(playlist),
            "lesson.jsonl",
            "application/jsonl",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
        )
    saving.offer(playlist, share.public_app())
    address = share.address(catalog.HOME, {"lang": words.language, "lesson": code})
    notice(words.say("link"), "quiet")
    st.code(address, language=None)
    if len(address) > _SAFE_LINK_LENGTH:
        notice(words.say("long_link"))


def _take(playlist: Playlist) -> None:
    own, end = mine.get(), len(mine.get().entries)
    mine.change(
        replace(own.spliced(end, end, *playlist.entries), title=own.title or playlist.title)
    )
    dialogs.close()
    dialogs.show(_EDITOR)


def _overview(opened: Opened, code: str) -> None:
    """A lesson from a link or a file. Looking at it leaves the reader's own as it is."""
    words, playlist = _words(), opened.playlist
    if opened.problem:
        facts = {"count": len(playlist.entries), "most": MOST_ENTRIES, "letters": LONGEST_NOTE}
        notice(words.say(f"problem.{opened.problem}", **facts), "error")
    if not playlist.entries:
        return
    code = to_link(playlist) if opened.problem else code
    st.html(f'<h3 class="exercise">{html.escape(playlist.title)}</h3>')
    _ways_out(code, playlist, words)
    with st.container(key="playlist-entries", gap=None):
        for index, entry in enumerate(playlist.entries):
            _heading(playing.Position(code, playlist, index), words)
            if entry.note:
                notice(entry.note, "quiet")
    fits = len(mine.get().entries) + len(playlist.entries) <= MOST_ENTRIES
    if st.button(
        words.say("take"), "playlist-take", on_click=_take, args=(playlist,), disabled=not fits
    ):
        st.rerun()
    if not fits:
        notice(words.say("full", most=MOST_ENTRIES), "quiet")


def show_overview(code: str) -> None:
    def forget_unless_playing() -> None:
        if not playing.position():
            for name in ("lesson", "entry"):
                state.current().put(name, None)

    body = partial(_overview, from_link(code, state.current().language), code)
    dialogs.show(dialogs.Dialog("playlist.overview", body, "medium", forget_unless_playing))


def open_linked_lesson() -> None:
    """A link that has a lesson but no valid position in it shows what the lesson holds."""
    code = state.current().values.get("lesson")
    if code and not playing.position() and not dialogs.is_open():
        show_overview(code)


# Editing the reader's own


def _splice(start: int, stop: int, *entries: Entry) -> None:
    before = mine.get()
    is_removal = len(entries) < stop - start
    st.session_state["playlist_undo"] = (start, before.entries[start]) if is_removal else None
    mine.change(before.spliced(start, stop, *entries))


def _row(place: playing.Position, words: Words) -> None:
    index, entry, key = place.index, place.entry, f"playlist-note-{place.index}"
    before, after = place.moved(-1), place.moved(1)
    moves = {  # each as the arguments of `_splice`
        "up": ("arrow_upward", (index - 1, index + 1, entry, before.entry) if before else ()),
        "down": ("arrow_downward", (index, index + 2, after.entry, entry) if after else ()),
        "remove": ("delete", (index, index + 1)),
    }
    row = st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap=None
    )
    with row:
        _heading(place, words)
    with row.container(horizontal=True, wrap=False, width="content"):
        for name, (icon, change) in moves.items():
            st.button(
                words.say(name),
                key=f"playlist-{name}-{index}",
                icon=f":material/{icon}:",
                type="tertiary",
                disabled=not change,
                on_click=_splice,
                args=change,
            )
    st.session_state[key] = entry.note
    st.text_input(
        words.say("note"),
        key=key,
        max_chars=LONGEST_NOTE,
        placeholder=words.say("note"),
        label_visibility="collapsed",
        on_change=lambda: _splice(index, index + 1, replace(entry, note=st.session_state[key])),
    )


def _file_opener(words: Words) -> None:
    uploads.watch()
    if file := st.file_uploader(words.say("open"), max_upload_size=-(-MOST_BYTES // 2**20)):
        opened = from_file(file.getvalue())
        uploads.release(compat.session_id())
        body = partial(_overview, opened, to_link(opened.playlist))
        dialogs.show(dialogs.Dialog("playlist.overview", body, "medium"))
        st.rerun()


def _edit() -> None:
    words, playlist = _words(), mine.get()
    with st.container(key="unseen-editor"):
        mine.keep_in_browser("my-lesson-editor")
    if playlist.entries:
        st.session_state["playlist-title"] = playlist.title
        st.text_input(
            words.say("title"),
            key="playlist-title",
            max_chars=LONGEST_TITLE,
            on_change=lambda: mine.change(
                replace(mine.get(), title=st.session_state["playlist-title"])
            ),
        )
        code = to_link(playlist)
        _ways_out(code, playlist, words)
        with st.container(key="playlist-entries", gap="xxsmall"):
            for index in range(len(playlist.entries)):
                _row(playing.Position(code, playlist, index), words)
    else:
        notice(words.say("empty"))
    if (removed := st.session_state.get("playlist_undo")) and len(playlist.entries) < MOST_ENTRIES:
        index, entry = removed
        undo = (index, index, entry)
        st.button(words.say("undo"), icon=":material/undo:", on_click=_splice, args=undo)
    _file_opener(words)
    notice(words.say("privacy"), "quiet")


_EDITOR = dialogs.Dialog("playlist.mine", _edit, "medium")


def editor_button() -> None:
    count = len(mine.get().entries)
    st.button(
        _words().say("mine") + f" ({count})" * bool(count),
        key="my-lesson",
        icon=":material/playlist_play:",
        type="tertiary",
        on_click=dialogs.show,
        args=(_EDITOR,),
    )
