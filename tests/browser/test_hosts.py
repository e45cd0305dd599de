"""The app in a mock of Community Cloud's frame, and over a classroom's plain http."""

from playwright.sync_api import expect

from tests.browser.proxy import needs_nginx, nginx
from tests.browser.reader import press, query
from tests.serving import CLASSROOM, LAPTOP, settle

INNER = "/~/+"
OUTER_PAGE = """<!doctype html><body style="margin: 0">
<iframe style="position: fixed; width: 100%; height: 100%; border: 0" allow="clipboard-write"
    sandbox="allow-forms allow-modals allow-popups allow-same-origin allow-scripts allow-downloads">
</iframe>
<button style="position: fixed; right: 0; bottom: 0; width: 140px; height: 44px">Manage app</button>
<script>
document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
onmessage = ({ data }) => data.type === "SET_QUERY_PARAM"
    && history.replaceState(null, "", location.pathname + data.queryParams);
</script>"""
SITE = """server {{
    listen 8080;
    location / {{ default_type text/html; return 200 '{outer}'; }}
    location {inner}/ {{
        proxy_pass {app}/;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection "upgrade";
    }}
}}"""


@needs_nginx
def test_a_presentation_in_a_sandboxed_frame_behind_a_sub_path(browser, server, tmp_path):
    site = SITE.format(outer=OUTER_PAGE, inner=INNER, app=server.url)
    with nginx(tmp_path, site, INNER) as front, browser.new_page(viewport=LAPTOP) as page:
        address = front.url.removesuffix(INNER)
        page.goto(f"{address}/normal_tangent?present=1")
        frame = page.frames[1]
        settle(frame)
        entries = page.evaluate("history.length")

        page.keyboard.press("PageDown")  # with no click before it
        settle(frame)
        assert "try" in query(frame)
        assert query(page) == query(frame)
        assert page.evaluate("history.length") == entries

        leave = frame.get_by_role("button", name="Leave").bounding_box()
        assert leave["x"] + leave["width"] <= page.get_by_text("Manage app").bounding_box()["x"]
        press(frame, "Share")
        expect(frame.locator("code")).to_contain_text(f"{address}/normal_tangent?")


def test_copy_is_offered_only_where_there_is_a_clipboard(open_page, server):
    for host, has_clipboard in (("127.0.0.1", True), (CLASSROOM, False)):
        page = open_page(f"{server.url.replace('127.0.0.1', host)}/normal_tangent?present=1")
        press(page, "Share")
        code = page.get_by_test_id("stCode")
        code.locator("code").click()
        assert page.evaluate("!!navigator.clipboard") == has_clipboard
        expect(code.locator("button")).to_be_visible(visible=has_clipboard)
        if not has_clipboard:
            assert page.evaluate("String(getSelection())").strip() == code.inner_text().strip()
