"""The `spread-and-pull` command: `streamlit run` on the installed app, with any further flags.

`spread-and-pull export FOLDER` writes the static edition instead.
"""

import sys

from ..kit.assets import ROOT  # once installed, `pages` is not a top-level package


def main() -> None:
    if sys.argv[1:2] == ["export"]:
        sys.path.insert(0, str(ROOT))  # as Streamlit does for the app
        from pages.export import command

        return command.main(sys.argv[2:])

    from streamlit.web import cli

    # Streamlit reads `.streamlit/config.toml` beside the script, whatever the current folder is.
    cli.main(["run", str(ROOT / "app.py"), *sys.argv[1:]], prog_name="streamlit")
