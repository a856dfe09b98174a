"""Where `retrain` sends the token, and what it finds out before it trains. No connection leaves loopback."""

import io
import json
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from meanwhile.engine.model import model_file
from meanwhile.engine.model.starter import STARTER
from meanwhile.trainer.io.remote import is_local

# Addresses that are reserved for documentation.
PUBLIC, PUBLIC_6 = "203.0.113.7", "2001:db8::7"


@pytest.fixture
def network(monkeypatch, socket_enabled):
    """`names` replaces the system's resolver. `attempted` records each connection's address. Only loopback is real."""
    names, attempted, connect = {}, [], socket.socket.connect

    def look_up(host, port, *_, **__):
        families = {True: socket.AF_INET6, False: socket.AF_INET}
        return [
            (families[":" in address], socket.SOCK_STREAM, 6, "", (address, port, 0, 0)[: 2 + 2 * (":" in address)])
            for address in names[host]
        ]

    def fake_connect(self, address):
        attempted.append(address[0])
        if address[0] != "127.0.0.1":
            raise ConnectionRefusedError
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket.socket, "connect", fake_connect)
    monkeypatch.setenv("MEANWHILE_TOKEN", "secret")
    return SimpleNamespace(names=names, attempted=attempted)


@pytest.fixture
def device(network):
    """A server that serves `files`, or redirects every request to `moved_to`."""
    state = SimpleNamespace(files={}, asked=[], moved_to=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(name := self.path.partition("?")[0].rpartition("/")[2])
            self.send_response(302 if state.moved_to else 200 if name in state.files else 404)
            if state.moved_to:
                self.send_header("Location", state.moved_to)
            self.end_headers()
            self.wfile.write(state.files.get(name, b""))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        state.port, state.url = server.server_port, f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()


def test_which_addresses_are_local():
    local = "127.0.0.1 ::1 10.1.2.3 172.31.0.1 192.168.1.2 169.254.7.7 fe80::1%eth0 100.100.1.1 fd7a::1 ::ffff:10.0.0.1"
    public = f"{PUBLIC} {PUBLIC_6} ::ffff:{PUBLIC} 172.32.0.1 100.128.0.1 198.18.0.1 64:ff9b::a00:1 2002:a00:1::1"
    assert [address for address in f"{local} {public}".split() if is_local(address)] == local.split()


@pytest.mark.parametrize("host", [PUBLIC, f"[{PUBLIC_6}]", "home.example", "homeassistant.local"])
@pytest.mark.parametrize("scheme", ["http", "HTTP"])
def test_plain_http_to_a_public_address_never_connects(meanwhile, network, scheme, host):
    network.names[host] = [PUBLIC, PUBLIC_6]
    result = meanwhile("retrain", "--url", f"{scheme}://{host}:8123")
    assert (result.exit_code, "give an https:// address" in result.stderr, network.attempted) == (1, True, [])


def test_https_may_go_to_a_public_address(meanwhile, network):
    network.names["home.example"] = [PUBLIC]
    assert "the connection to" in meanwhile("retrain", "--url", "https://home.example").stderr
    assert network.attempted == [PUBLIC]


def test_a_local_name_goes_through_the_systems_resolver_and_only_to_its_local_address(meanwhile, network, device):
    network.names["homeassistant.local"] = [PUBLIC_6, PUBLIC, "127.0.0.1"]
    assert "has no Meanwhile" in meanwhile("retrain", "--url", f"http://homeassistant.local:{device.port}").stderr
    assert network.attempted == ["127.0.0.1"]


def test_a_redirect_is_not_followed(meanwhile, network, device):
    device.moved_to = f"http://{PUBLIC}/"
    assert "points to" in meanwhile("retrain", "--url", device.url).stderr
    assert network.attempted == ["127.0.0.1"]


def test_a_device_that_cannot_read_the_new_model_is_found_out_first(meanwhile, device, monkeypatch):
    device.files["model.meanwhile"] = STARTER.read_bytes()
    monkeypatch.setattr(model_file, "FORMAT", model_file.FORMAT + 1)
    monkeypatch.setattr(model_file, "FIRST_READ_BY", "3.1.0")
    assert "update it to 3.1.0 or later" in meanwhile("retrain", "--url", device.url).stderr
    assert device.asked == ["model.meanwhile"]


def test_a_device_with_a_later_format_is_found_out_first(meanwhile, device):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 99, "first_read_by": "7.1.0"}))
    device.files["model.meanwhile"] = content.getvalue()
    assert "install Meanwhile 7.1.0 or later here" in meanwhile("retrain", "--url", device.url).stderr
    assert device.asked == ["model.meanwhile"]
