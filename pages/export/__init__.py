"""The lessons as HTML files, which need no server: `one_file.py` and `site.py`."""
