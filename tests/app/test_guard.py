import asyncio
import http.client
import json

import pytest

from sim.api.editing.judging import rough_verdict
from sim.api.editing.review import review
from sim.app.guard import Guard
from sim.errors import InputError
from sim.folders import SCENARIOS
from tests.support.app import Server, Tab

TUTORIAL = (SCENARIOS / "tutorial.toml").read_text("utf-8")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("home") / "folder")
    (server.folder.parent / "outside.toml").write_text(TUTORIAL)
    yield server
    server.kill()


def ask(server, path, body=None, **headers):
    headers = {"Cookie": f"conan-sim-{server.port}={server.token}"} | headers
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        connection.request(
            "GET" if body is None else "POST", path, body, {k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def test_the_printed_address_lets_in_and_leaves_a_cookie(server):
    assert server.address.startswith("http://127.0.0.1:")
    status, _page, headers = ask(server, f"/pulse?token={server.token}", Cookie="")
    assert (status, headers["set-cookie"].split("; ")[2:]) == (200, ["HttpOnly", "SameSite=Strict"])
    assert headers["content-security-policy"].startswith("default-src 'self'")


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": ""},
        {"Host": "elsewhere.test"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
@pytest.mark.parametrize("path", ["/?token=%C3%A9", "/static/main.js", "/export/bundled/picts"])
def test_a_request_from_elsewhere_is_refused(server, path, headers):
    assert ask(server, path, **headers)[0] == 403


def test_a_command_from_another_origin_changes_nothing(server):
    order = json.dumps({"view": {}, "order": ["duplicate", "bundled/picts"]})
    assert ask(server, "/act", order, Origin="http://elsewhere.test")[0] == 403
    assert not list(server.folder.glob("*.toml"))


def test_a_websocket_from_another_origin_is_closed():
    sent, headers = [], [(b"host", b"127.0.0.1:1"), (b"origin", b"http://elsewhere.test")]

    async def send(message):
        sent.append(message["type"])

    scope = {"type": "websocket", "query_string": b"token=t", "headers": headers}
    asyncio.run(Guard(None, 1, "t")(scope, None, send))
    assert sent == ["websocket.close"]


@pytest.mark.parametrize("path", ["/export/mine/../outside", "/export/mine/..%5Coutside", "/static/../routes.py"])
def test_no_address_leads_out_of_the_folder(server, path):
    assert ask(server, path)[0] in (400, 404)


@pytest.mark.parametrize("order", [["no-such"], ["put"], ["import_file", "a", "b"], [[]]])
def test_a_malformed_command_is_refused(server, order):
    assert ask(server, "/act", json.dumps({"view": {}, "order": order}))[0] == 400


def test_an_upload_past_the_limit_is_refused(server):
    status, answer, _headers = ask(server, "/upload/scenario?name=big.toml", b"#" * 500_001)
    assert (status, "too large" in answer, list(server.folder.glob("*.toml"))) == (413, True, [])


def test_a_port_that_is_taken_is_told(server, cli):
    assert "--port 0" in cli("app", "--no-browser", "--folder", "f", "--port", str(server.port), code=2).err


@pytest.mark.parametrize(
    "line",
    [
        'extends = "../outside.toml"',
        "extends = '..\\outside'",
        'extends = "{outside}"',
        'extends = "link"',
        'extends = "inner"',
        'Catalog = ["../outside"]',
        'board = {{ base = "../outside" }}',
        'board = {{ boards = {{ a = "../outside" }} }}',
        'variant = "v"\nvariants.v.board = "../outside"',
    ],
)
def test_a_scenario_cannot_name_a_file_outside_the_folder(desk, opened, line):
    root = desk.folder.root
    outside = root.parent / "outside.toml"
    outside.write_text(TUTORIAL.replace("The Toll Bridge", "Private"))
    (root / "link.toml").symlink_to(outside)
    (root / "inner.toml").write_text('extends = "../outside"')
    tab = opened(f"format = 1\n{line.format(outside=outside.as_posix())}\n")
    assert any("no file outside its folder" in str(each.text) for each in review(tab.text, root, None))
    assert "Private" not in tab.html + Tab(desk).html + Tab(desk, scenario="mine/link").html


def test_a_job_cannot_be_given_a_file_either(desk):
    (cards := desk.folder.root.parent / "cards.toml").write_text("format = 1\n")
    with pytest.raises(InputError, match="no file outside its folder"):
        rough_verdict(desk.sketch(TUTORIAL).tables | {"catalog": str(cards)})


def test_a_sweep_takes_only_a_number_of_the_scenario(opened):
    with pytest.raises(InputError, match="Choose a number"):
        opened().do("sweep", "catalog=../outside,", 1, 2)
