"""The first lines of a "Repeat it in Python" program: the data that the page is showing.

They use public names only. A reader's file is read by its name, and a drawing is written out.
"""

import pprint

from core.data.pictures import Portrait
from core.data.source import FileOrigin, Source

_FILE_IMPORTS = "from pathlib import Path\n\nimport numpy as np\n"
_HOLD_OUT = """\
data = np.random.default_rng(0).permutation(data)
held = min(len(data) // 10, 500)
fresh, data = (data[:held], data[held:]) if held else (data, data)  # to test on, to learn from"""


def _keywords(options: dict[str, object]) -> str:
    return "".join(f", {name}={value!r}" for name, value in options.items())


def _example(source: Source) -> list[str]:
    source, usual = source.canonical(), Source()
    names = ("count", "seed", "even", "columns", "knobs", "size")
    options = {n: getattr(source, n) for n in names if getattr(source, n) != getattr(usual, n)}
    lines = ["import numpy as np", "from core import example_data", ""]
    given = _keywords(options)
    if source.strokes:
        corners = [[(round(x, 4), round(y, 4)) for x, y in line] for line in source.strokes]
        lines.append(f"strokes = {pprint.pformat(corners, width=88, compact=True)}")
        given += ", strokes=strokes"
    options.pop("count", None)
    unseen = _keywords(options) + ", strokes=strokes" * bool(source.strokes)
    return [
        *lines,
        f"data = example_data({source.name!r}{given})",
        f"fresh = example_data({source.name!r}, fresh=True{unseen})  # points to test on",
    ]


def _table(origin: FileOrigin, most: int) -> list[str]:
    (name,) = origin.names
    lines = [
        _FILE_IMPORTS + "from core import read_points",
        "",
        f"name = {name!r}  # your data, saved in this folder",
        f"table = read_points(Path(name).read_bytes(), name{_keywords(dict(origin.options))})",
    ]
    where = ""
    if origin.grouping is not None and origin.levels:
        lines.append(f"label = table.groupings[{origin.grouping}]")
        where = f", np.isin(label.levels, {list(origin.levels)!r})[label.codes]"
    columns = list(origin.columns)
    every = columns == list(range(len(columns)))
    lines += [
        f"data = table.select({f'range({len(columns)})' if every else columns}{where}).values",
        "data = data - data.mean(axis=0)",
    ]
    if origin.per_column:
        lines.append("data /= np.where(data.std(axis=0) > 0, data.std(axis=0), 1)")
    lines.append("data /= np.sqrt((data**2).sum(axis=1).mean())  # to a radius of about 1")
    if origin.flattened:
        lines.append("data = data @ np.linalg.svd(data, full_matrices=False)[2][:2].T  # a plane")
    if len(columns) == 1:
        lines.append("data = np.column_stack([data, 0 * data])  # a line in a plane")
    return [*lines, _HOLD_OUT, f"data = data[:{most}]"]


def _pictures(origin: FileOrigin, side: int) -> list[str]:
    return [
        _FILE_IMPORTS + "from core import read_pictures",
        "",
        f"names = {pprint.pformat(list(origin.names), width=88, compact=True)}",
        f"data = read_pictures([(name, Path(name).read_bytes()) for name in names], {side})",
        _HOLD_OUT,
    ]


def opening_lines(subject: Source | Portrait, size: int) -> str:
    """Lines that import NumPy, and define `data` and `fresh`, or a `picture` of this size."""
    own = subject.own
    if isinstance(subject, Portrait) and own:
        reading = f"picture = read_picture(Path({own.origin.names[0]!r}).read_bytes(), {size})"
        lines = [_FILE_IMPORTS + "from core import read_picture", "", reading]
    elif isinstance(subject, Portrait):
        example = f"picture = example_picture({subject.name!r}, {size})"
        lines = ["import numpy as np", "from core import example_picture", "", example]
    elif own and own.picture_shape:
        lines = _pictures(own.origin, own.picture_shape[0])
    elif own:
        lines = _table(own.origin, subject.wanted)
    else:
        lines = _example(subject)
    return "\n".join(lines)


def program(code: str, subject: Source | Portrait | None, size: int) -> str:
    """The scene's `code` after the lines that fetch its data, with all imports at the top."""
    if subject is None:
        return code
    lines = f"{opening_lines(subject, size)}\n\n{code}".splitlines()
    prefix = "from core import "
    public = {
        n for line in lines if line.startswith(prefix) for n in line[len(prefix) :].split(", ")
    }
    imports = [line for line in lines if line.startswith(("import ", "from "))]
    others = dict.fromkeys(line for line in imports if not line.startswith(prefix))
    body = "\n".join(line for line in lines if line not in imports).strip()
    head = "\n".join([*others, prefix + ", ".join(sorted(public))])
    return f"{head}\n\n{body}".replace("\n\n\n", "\n\n")
