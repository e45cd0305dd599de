"""nginx on loopback, in front of the app."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.serving import Server, free_port, wait_for

FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

needs_nginx = pytest.mark.skipif(
    not (shutil.which("nginx") or os.environ.get("CI")), reason="no nginx on PATH"
)


@contextmanager
def nginx(folder, site, path):
    """Runs `site`, which listens on 8080 and has the app under `path`, on a free port."""
    port = free_port()
    site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
    scratch = "".join(f"{name}_temp_path {folder};" for name in FOLDERS)
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    whole += f"http {{ access_log off; {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(whole, encoding="utf-8")
    with subprocess.Popen(["nginx", "-c", folder / "nginx.conf", "-e", folder / "log"]) as process:
        try:
            yield wait_for(Server(f"http://127.0.0.1:{port}{path}", process, folder / "log"))
        finally:
            process.kill()
