"""A client that does through Home Assistant's REST and WebSocket APIs what a user does in the interface."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import requests

from meanwhile.engine.core.errors import MeanwhileError

from .server import LOOPBACK

USERNAME = "demo"
FLOWS = "/api/config/config_entries/flow"
_TIMEOUT_S = 120


class CommandError(MeanwhileError):
    """Home Assistant answered a WebSocket command with an error."""


def wait_for[Found](what: str, find: Callable[[], Found | None], patience: float = _TIMEOUT_S) -> Found:
    """Call `find` until its result is true, for at most `patience` seconds."""
    deadline = time.monotonic() + patience
    while not (found := find()):
        if time.monotonic() > deadline:
            raise MeanwhileError(f"waited {patience:.0f} s in vain for {what}")
        time.sleep(0.1)
    return found


class Client:
    def __init__(self, port: int) -> None:
        self.url = f"http://{LOOPBACK}:{port}"
        self.password = secrets.token_urlsafe(9)
        self._session = requests.Session()
        self._session.trust_env = False  # no proxy
        self._refresh_token = ""

    def onboard(self) -> None:
        wait_for("Home Assistant's first page", lambda: self._session.get(f"{self.url}/api/onboarding").ok)
        user = {"name": "Demo", "username": USERNAME, "password": self.password, "language": "en"}
        code = self.call("POST", "/api/onboarding/users", json={**user, "client_id": f"{self.url}/"})["auth_code"]
        self._refresh_token = self._sign_in(grant_type="authorization_code", code=code)["refresh_token"]
        self.wait_until_started()

    def wait_until_started(self) -> None:
        def started() -> bool:
            with suppress(requests.HTTPError):
                return bool(self.call("GET", "/api/config")["state"] == "RUNNING")
            return False

        wait_for("Home Assistant to start", started)

    def call(self, method: str, path: str, **content: Any) -> Any:
        answer = self._session.request(method, self.url + path, timeout=_TIMEOUT_S, **content)
        if answer.status_code == requests.codes.unauthorized:  # an access token lasts half an hour
            self._sign_in(grant_type="refresh_token", refresh_token=self._refresh_token)
            answer = self._session.request(method, self.url + path, timeout=_TIMEOUT_S, **content)
        answer.raise_for_status()
        return answer.json()

    def command(self, kind: str, **fields: Any) -> Any:
        """Send a WebSocket command and return its result. A lost connection raises an OSError."""
        token = self._sign_in(grant_type="refresh_token", refresh_token=self._refresh_token)["access_token"]
        message = {**fields, "id": 1, "type": kind}
        with ThreadPoolExecutor(1) as thread:  # the caller's thread may be running an event loop already
            answer = thread.submit(asyncio.run, self._async_exchange(token, message)).result()
        if not answer["success"]:
            raise CommandError(f"{kind}: {answer['error']['message']}")
        return answer["result"]

    def set_state(self, entity_id: str, state: str, attributes: Mapping[str, str]) -> None:
        self.call("POST", f"/api/states/{entity_id}", json={"state": state, "attributes": attributes})

    def set_up_starter(self) -> None:
        """Set Meanwhile up with every default."""
        flow = self._new_flow()
        self.call("POST", flow, json={})
        wait_for("the preview", lambda: self.call("GET", flow)["type"] == "form")
        self.call("POST", flow, json={})

    def set_up_meanwhile(self, model: Path) -> None:
        """Upload the model, and accept the inputs that are suggested."""
        flow = self._new_flow()
        upload = self.call("POST", "/api/file_upload", files={"file": (model.name, model.read_bytes())})
        fields = self.call("POST", flow, json={"upload": {"model": upload["file_id"]}})["data_schema"]
        inputs = {field["name"]: field["description"]["suggested_value"] for field in fields if "description" in field}
        if (result := self.call("POST", flow, json=inputs))["type"] != "create_entry":
            raise MeanwhileError(f"Home Assistant did not take the model: {result.get('errors')}")

    def browser_tokens(self) -> dict[str, Any]:
        """The tokens that the frontend keeps in local storage after a sign-in."""
        tokens = self._sign_in(grant_type="refresh_token", refresh_token=self._refresh_token)
        expires = 1000 * (time.time() + tokens["expires_in"])
        return {
            **tokens,
            "refresh_token": self._refresh_token,
            "hassUrl": self.url,
            "clientId": f"{self.url}/",
            "expires": expires,
        }

    async def _async_exchange(self, token: str, message: Mapping[str, Any]) -> Any:
        connector = aiohttp.TCPConnector(resolver=aiohttp.ThreadedResolver())
        try:
            async with (
                asyncio.timeout(_TIMEOUT_S),
                aiohttp.ClientSession(connector=connector) as session,
                # A large home's day can be over the default limit of 4 MiB, which browsers do not have.
                session.ws_connect(f"{self.url}/api/websocket", max_msg_size=0) as socket,
            ):
                await socket.send_json({"type": "auth", "access_token": token})
                await socket.send_json(message)
                async for received in socket:
                    if received.type is aiohttp.WSMsgType.TEXT and (answer := received.json())["type"] == "result":
                        return answer
        except aiohttp.ClientError as error:
            raise ConnectionError(str(error)) from error
        raise ConnectionError("Home Assistant closed the connection")

    def _new_flow(self) -> str:
        return f"{FLOWS}/{self.call('POST', FLOWS, json={'handler': 'meanwhile'})['flow_id']}"

    def _sign_in(self, **grant: str) -> Any:
        answer = self._session.post(f"{self.url}/auth/token", data={"client_id": f"{self.url}/", **grant})
        answer.raise_for_status()
        self._session.headers["Authorization"] = f"Bearer {answer.json()['access_token']}"
        return answer.json()
