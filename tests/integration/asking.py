"""Clients for Meanwhile's WebSocket commands and HTTP views."""

from contextlib import asynccontextmanager
from itertools import count

# The HTTP status that a test gives for each code of a WebSocket error.
STATUSES = {
    "invalid_format": 400,
    "refused": 400,
    "unauthorized": 401,
    "conflict": 409,
    "failed": 500,
    "not_running": 503,
}


async def token_of(hass, user):
    """A new token each time, because the tests move the clock."""
    return hass.auth.async_create_access_token(await hass.auth.async_create_refresh_token(user, "http://127.0.0.1/"))


def label(activity, start, end, happened=True):
    return {
        "id": f"{activity}{start}",
        "activity": activity,
        "start": start,
        "end": end,
        "happened": happened,
        "source": "panel",
    }


class Connection:
    """An authenticated WebSocket connection."""

    def __init__(self, socket):
        self._socket, self._ids, self._events = socket, count(1), []

    async def send(self, kind, **fields):
        """Return the answer, and keep the events that arrive before it."""
        await self._socket.send_json({"id": next(self._ids), "type": kind, **fields})
        while (message := await self._socket.receive_json())["type"] == "event":
            self._events.append(message["event"])
        return message

    async def new_events(self):
        """The events since the last call. A ping's answer arrives after every event that was sent before it."""
        await self.send("ping")
        events, self._events = self._events, []
        return events


class Api:
    def __init__(self, hass, client, admin):
        self._hass, self._client, self._admin = hass, client, admin

    async def __call__(self, name, /, body=None, status=200, **fields):
        """Send the command `meanwhile/<name>`. A name with a dot is a file, which is uploaded if there is a body."""
        if "." in name:
            return await self._request_file(name, body, status, fields)
        async with self.connect() as connection:
            answer = await connection.send(f"meanwhile/{name}", **(body or {}), **fields)
        assert (200 if answer["success"] else STATUSES.get(answer["error"]["code"])) == status, answer
        return answer["result" if answer["success"] else "error"]

    @asynccontextmanager
    async def connect(self, user=None):
        async with self._client.ws_connect("/api/websocket") as socket:
            await socket.send_json({"type": "auth", "access_token": await token_of(self._hass, user or self._admin)})
            assert [(await socket.receive_json())["type"] for _ in range(2)] == ["auth_required", "auth_ok"]
            yield Connection(socket)

    async def _request_file(self, name, content, status, query):
        headers = {"Authorization": f"Bearer {await token_of(self._hass, self._admin)}"}
        method = "GET" if content is None else "POST"
        response = await self._client.request(
            method, f"/api/meanwhile/{name}", params=query, headers=headers, data=content
        )
        assert response.status == status, await response.text()
        return await (response.json() if response.content_type == "application/json" else response.read())
