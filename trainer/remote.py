"""Talks to Meanwhile in a running Home Assistant."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import aiohttp

from meanwhile.engine.errors import MeanwhileError

_PATIENCE = aiohttp.ClientTimeout(sock_connect=15, sock_read=300)
_REFUSALS = {
    HTTPStatus.UNAUTHORIZED: "refused the token; it takes a long-lived access token of an administrator",
    HTTPStatus.FORBIDDEN: "has banned this machine after failed sign-ins",
    HTTPStatus.NOT_FOUND: "has no Meanwhile, or is no Home Assistant",
}
_FILES = ("labels.csv", "entities.csv", "settings.yaml", "model.meanwhile")


class Remote:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._headers = url.rstrip("/"), {"Authorization": f"Bearer {token}"}

    def fetch(self, folder: Path, progress: Callable[[float], None]) -> None:
        """The running model, the settings and the three files, with the history around the labels alone."""
        for name in _FILES:
            (folder / name).write_bytes(self._call("GET", name)[0])
        with (folder / "history.csv").open("wb") as history:
            after: str | None = ""
            while after is not None:
                page, headers = self._call("GET", "history.csv", params={"after": after, "labelled": "1"})
                history.write(page)
                after = headers.get("Meanwhile-Next")
                progress(float(headers.get("Meanwhile-Done", 1)))

    def install(self, model: bytes) -> None:
        self._call("POST", "model.meanwhile", data=model)

    def _call(
        self, method: str, name: str, params: Mapping[str, str] | None = None, data: bytes | None = None
    ) -> tuple[bytes, Mapping[str, str]]:
        async def call() -> tuple[bytes, Mapping[str, str]]:
            # A redirect is not followed, so that the token and the model go only where the user said.
            async with (
                aiohttp.ClientSession(headers=self._headers, timeout=_PATIENCE) as session,
                session.request(
                    method, f"{self._url}/api/meanwhile/{name}", params=params, data=data, allow_redirects=False
                ) as answer,
            ):
                if answer.status != HTTPStatus.OK or answer.content_type == "text/html":
                    raise MeanwhileError(f"{self._url} {await _refusal(answer)}")
                return await answer.read(), answer.headers

        try:
            return asyncio.run(call())
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or "no answer in time"
            raise MeanwhileError(f"the connection to {self._url} failed ({cause})") from error


async def _refusal(answer: aiohttp.ClientResponse) -> str:
    if answer.status in _REFUSALS:
        return _REFUSALS[HTTPStatus(answer.status)]
    if location := answer.headers.get("Location"):
        return f"points to {location}; give that address with --url if it is your Home Assistant"
    if answer.status == HTTPStatus.OK:
        return "answered with a web page, as a proxy's sign-in does; give Home Assistant's own address with --url"
    with suppress(aiohttp.ContentTypeError, ValueError, LookupError, TypeError):
        return f"says: {(await answer.json())['message']}"
    return f"answered with the status {answer.status}"
