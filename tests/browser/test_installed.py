"""The installed package, used from a folder that is not the repository."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.reader import part
from tests.serving import ROOT, serve

PIP = [sys.executable, "-m", "pip", "--quiet"]
ALONE = ["--no-deps", "--no-build-isolation"]


@pytest.fixture(scope="module", params=["wheel", "git"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        subprocess.run([*PIP, "wheel", *ALONE, "-w", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    subprocess.run([*PIP, "install", *ALONE, "--target", folder / "site", source], check=True)
    return folder / "site"


def test_everything_installs_under_one_name(site):
    names = {path.name.partition("-")[0] for path in site.iterdir()}
    assert names - {"bin", "Scripts"} == {"spread_and_pull"}


def test_the_core_works_without_streamlit(site, tmp_path):
    program = """
import sys
from spread_and_pull.core import Denoiser, InputError, PatchDenoiser, estimate_dimension
PatchDenoiser(), estimate_dimension([[n % 7, n**2 % 31] for n in range(99)])  # read shipped files
print(Denoiser([[0.0, 0.0], [2.0, 4.0]])([[1.0, 2.0]], 1.0).round(3), "streamlit" in sys.modules)
try:
    Denoiser([[float("nan")]])
except InputError as error:
    print(error)
"""
    env = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=env)
    assert printed.startswith(b"[[1. 2.]] False")
    assert b"NaN" in printed


def test_the_command_finds_its_exporter(site, tmp_path):
    command = [*site.glob("*/spread-and-pull*"), "export", "--help"]
    env = os.environ | {"PYTHONPATH": str(site)}
    assert b"needs no server" in subprocess.check_output(command, cwd=tmp_path, env=env)


def test_the_command_serves_the_app_with_its_theme_and_takes_flags(site, tmp_path, open_page):
    command = list(site.glob("*/spread-and-pull*"))
    where = {"command": command, "folder": tmp_path, "env": {"PYTHONPATH": str(site)}}
    with serve("--server.baseUrlPath=lab", path="/lab", **where) as server:
        page = open_page(f"{server.url}/normal_tangent")
        assert "(0.924, 0.284)" in part(page, "canvas").get_attribute("aria-label")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 249)")
        page.get_by_text("Repeat it in Python").click()
        expect(page.get_by_test_id("stCode")).to_contain_text("from spread_and_pull.core")
