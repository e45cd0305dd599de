"""Reads exported files back."""

import base64
import gzip
import json
import re

from tests.scenes.checks import header


def parcels_in(content):
    """Every parcel in a file or a script, opened, by name."""
    found = re.findall(rb'\(window\.parcels \?\?= \{\}\)\["(\w+)"\] = "([^"]+)"', content)
    return {name.decode(): gzip.decompress(base64.b64decode(packed)) for name, packed in found}


def parts_in(markup, parcels):
    return [json.loads(parcels[name]) for name in re.findall(r'data-parcel="(\w+)"', markup)]


def stage_at(cue, films, value):
    """The read-outs and the sentence that a stage shows at a value. `films` are bytes, by name."""
    texts, keys = {}, []
    for name in (cue["film"], cue["typed_frame"], *cue["probe_films"][:1]):
        if name and value in (film := header(films[name]))["stops"]:
            at = film["stops"].index(value)
            texts |= {key: row[at] for key, row in film["texts"].items()}
            keys.append(film["answer"] if isinstance(film["answer"], str) else film["answer"][at])
    sentence = " ".join(cue["html"][key] for key in keys if key)
    return texts, re.sub(r"\{(\w+)\}", lambda name: texts[name[1]], sentence)
