"""Two replicas behind the nginx configuration of the hosting guide."""

import urllib.request
from urllib.parse import urlsplit

import psutil

from tests.browser.proxy import needs_nginx, nginx
from tests.browser.reader import part, pixels, press, query, shared_link
from tests.serving import ROOT, serve, settle


def site_for(replicas):
    site = (ROOT / "docs" / "nginx.conf").read_text(encoding="utf-8")
    for written, replica in zip((":8501;", ":8502;"), replicas, strict=True):
        site = site.replace(written, f":{urlsplit(replica.url).port};")
    return site


def encoding_of(url):
    request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return response.headers["Content-Encoding"]


def holds_a_reader(replica):
    links = psutil.Process(replica.process.pid).net_connections()
    return any(link.status == psutil.CONN_ESTABLISHED for link in links)


@needs_nginx
def test_the_other_replica_brings_back_the_same_picture(open_page, tmp_path):
    alike = {"path": "/lab", "env": {"STREAMLIT_SERVER_COOKIE_SECRET": "the-same-on-both"}}
    with (
        serve("--server.baseUrlPath=lab", **alike) as first,
        serve("--server.baseUrlPath=lab", **alike) as second,
        nginx(tmp_path, site_for((first, second)), "/lab") as front,
    ):
        page = open_page(f"{front.url}/normal_tangent?data=spiral")
        assert encoding_of(page.evaluate("document.querySelector('script[src]').src")) == "gzip"
        part(page, "slider").press("ArrowLeft")
        settle(page)
        press(page, "Draw new noise")
        chosen, picture, link = query(page), pixels(page), shared_link(page)
        assert link.startswith(f"{front.url}/normal_tangent?")

        (serving,) = filter(holds_a_reader, (first, second))
        serving.process.kill()
        assert pixels(open_page(link)) == picture

        page.wait_for_selector('[data-test-connection-state="CONNECTED"]')
        settle(page, calm=3000)
        assert (query(page), pixels(page)) == (chosen, picture)  # with no reload
        press(page, "Draw new noise")
        assert query(page) == chosen | {"seed": "2"}
