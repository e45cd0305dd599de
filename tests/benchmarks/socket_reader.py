"""A reader with no browser: it speaks Streamlit's own protocol over the server's socket."""

import json
import time
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

CONTROLS = {"button", "checkbox", "selectbox", "button_group", "slider", "bidi_component"}
OWN_DATA = ("upload", "own", "draw ", "your")  # in the labels of choices that need a file or a pen


class Reader:
    def __init__(self, socket):
        self.socket, self.cache, self.errors = socket, {}, []
        self.page = self.query = self.script = self.session = ""
        self.controls = []
        self.on_picture = lambda: None

    async def send(self, *changes):
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.page_script_hash, state.query_string = (
            self.page,
            self.script,
            self.query,
        )
        state.cached_message_hashes.extend(self.cache)
        state.widget_states.widgets.extend(changes)
        await self.socket.send(message.SerializeToString())

    async def run(self, *changes):
        """Seconds until the first new picture has come, and until the whole script has run."""
        start = time.perf_counter()
        await self.send(*changes)
        self.controls, pictured = [], []
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            if _is_picture(message):
                pictured.append(time.perf_counter() - start)
                self.on_picture()
                _keep_only_stops(message.delta.new_element.bidi_component)
            if message.HasField("ref_hash"):
                message = self.cache[message.ref_hash]
            if message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            if message.HasField("navigation"):
                self.script = message.navigation.page_script_hash
            if (
                message.HasField("script_finished")
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                whole = time.perf_counter() - start
                return min(pictured, default=whole), whole
            self._note(message)

    def _note(self, message):
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "exception":
            self.errors.append(f"{self.page}: {element.exception.type}")
        if message.metadata.cacheable:
            self.cache[message.hash] = message
        if kind in CONTROLS and f"-{self.page}-" in (widget := getattr(element, kind)).id:
            self.controls.append((kind, widget))

    async def open(self, page, query):
        self.page, self.query, self.script = page, query, ""
        self.cache.clear()
        return await self.run()

    async def press(self, part_of_key):
        button = next(widget for _, widget in self.controls if part_of_key in widget.id)
        return await self.run(WidgetState(id=button.id, trigger_value=True))

    async def change(self, rng):
        """Gives one of the page's controls a random value."""
        while True:
            kind, widget = rng.choice(self.controls)
            if state := _random_state(kind, widget, rng):
                return await self.run(state)


def _unpack(content):
    end = 4 + int.from_bytes(content[:4], "little")
    return json.loads(content[4:end]), content[end:]


def _keep_only_stops(stage):
    """The slider's stops are all that this reader needs of a film, which comes in a bundle."""
    _, film = _unpack(stage.bytes)
    stage.bytes = json.dumps(_unpack(film)[0]["stops"]).encode()


def _is_picture(message):
    """A film that the reader does not have yet."""
    return message.delta.new_element.bidi_component.component_name == "stage"


def _random_state(kind, widget, rng):
    state = WidgetState(id=widget.id)
    if kind == "button" and not widget.disabled:
        state.trigger_value = True
    elif kind == "checkbox":
        state.bool_value = not widget.value
    elif kind == "selectbox":
        built_in = [o for o in widget.options if not any(word in o.lower() for word in OWN_DATA)]
        state.string_value = rng.choice(built_in)
    elif kind == "button_group":
        state.string_array_value.data.append(rng.choice(widget.options).content)
    elif kind == "slider" and widget.options:
        state.string_array_value.data.append(rng.choice(widget.options))
    elif kind == "slider":
        steps = round((widget.max - widget.min) / widget.step)
        state.double_array_value.data.append(widget.min + widget.step * rng.randint(0, steps))
    elif kind == "bidi_component" and widget.component_name == "stage":
        value = rng.choice(json.loads(widget.bytes))
        state.json_value = json.dumps({"commit": {"id": str(rng.random()), "value": value}})
    else:
        return None
    return state


@asynccontextmanager
async def reader(url):
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    options = {"max_size": None, "proxy": None, "ping_interval": None, "open_timeout": 120}
    async with connect(address, subprotocols=["streamlit"], **options) as socket:
        yield Reader(socket)
