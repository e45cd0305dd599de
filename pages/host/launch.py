"""The `spread-and-pull` command: `streamlit run` on the installed app, with any further flags."""

import sys

from pages.kit.assets import ROOT


def main() -> None:
    from streamlit.web import cli

    # Streamlit reads `.streamlit/config.toml` beside the script, whatever the current folder is.
    cli.main(["run", str(ROOT / "app.py"), *sys.argv[1:]], prog_name="streamlit")
