"""Does through Home Assistant's REST API what a user does in its interface."""

import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import requests

from meanwhile.engine.core.errors import MeanwhileError

from .server import LOOPBACK

USERNAME = "demo"
FLOWS = "/api/config/config_entries/flow"
_PATIENCE_S = 120


def wait_for[Found](what: str, find: Callable[[], Found | None], patience: float = _PATIENCE_S) -> Found:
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
        answer = self._session.request(method, self.url + path, timeout=_PATIENCE_S, **content)
        if answer.status_code == requests.codes.unauthorized:  # an access token lasts half an hour
            self._sign_in(grant_type="refresh_token", refresh_token=self._refresh_token)
            answer = self._session.request(method, self.url + path, timeout=_PATIENCE_S, **content)
        answer.raise_for_status()
        return answer.json()

    def set_state(self, entity_id: str, state: str, attributes: Mapping[str, str]) -> None:
        self.call("POST", f"/api/states/{entity_id}", json={"state": state, "attributes": attributes})

    def set_up_starter(self) -> None:
        """Accept every default."""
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
        """What the frontend keeps once somebody has signed in."""
        tokens = self._sign_in(grant_type="refresh_token", refresh_token=self._refresh_token)
        expires = 1000 * (time.time() + tokens["expires_in"])
        return {
            **tokens,
            "refresh_token": self._refresh_token,
            "hassUrl": self.url,
            "clientId": f"{self.url}/",
            "expires": expires,
        }

    def _new_flow(self) -> str:
        return f"{FLOWS}/{self.call('POST', FLOWS, json={'handler': 'meanwhile'})['flow_id']}"

    def _sign_in(self, **grant: str) -> Any:
        answer = self._session.post(f"{self.url}/auth/token", data={"client_id": f"{self.url}/", **grant})
        answer.raise_for_status()
        self._session.headers["Authorization"] = f"Bearer {answer.json()['access_token']}"
        return answer.json()
