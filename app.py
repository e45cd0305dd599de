"""Spread & Pull. Start it with `streamlit run app.py`."""

from pages.host import shell

shell.run()
