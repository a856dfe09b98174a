"""The HTTP client of `retrain`, for Meanwhile in a running Home Assistant."""

import asyncio
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path

import aiohttp

from meanwhile.engine.core.errors import MeanwhileError

_TIMEOUT = aiohttp.ClientTimeout(sock_connect=15, sock_read=300)
_STATUS_MESSAGES = {
    HTTPStatus.UNAUTHORIZED: "refused the token; it takes a long-lived access token of an administrator",
    HTTPStatus.FORBIDDEN: "has banned this machine after failed sign-ins",
    HTTPStatus.NOT_FOUND: "has no Meanwhile, or is no Home Assistant",
}
_FILES = ("labels.csv", "entities.csv", "settings.yaml")
_LOCAL_NETWORKS = [
    *map(ip_network, ("127.0.0.0/8", "0.0.0.0/32", "::1/128")),  # this machine
    *map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")),  # private
    *map(ip_network, ("169.254.0.0/16", "fe80::/10")),  # link-local
    ip_network("100.64.0.0/10"),  # shared address space, which Tailscale uses
]


class Remote:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._headers = url.rstrip("/"), {"Authorization": f"Bearer {token}"}

    def running_model(self) -> bytes:
        return self._request("GET", "model.meanwhile")[0]

    def fetch(self, folder: Path, progress: Callable[[float], None]) -> None:
        """Download the settings, the labels, the entities, and the history around the labels into `folder`."""
        for name in _FILES:
            (folder / name).write_bytes(self._request("GET", name)[0])
        with (folder / "history.csv").open("wb") as history:
            after: str | None = ""
            while after is not None:
                page, headers = self._request("GET", "history.csv", params={"after": after, "labelled": "1"})
                history.write(page)
                after = headers.get("Meanwhile-Next")
                progress(float(headers.get("Meanwhile-Done", 1)))

    def install(self, model: bytes) -> None:
        self._request("POST", "model.meanwhile", data=model)

    def _request(
        self, method: str, name: str, params: Mapping[str, str] | None = None, data: bytes | None = None
    ) -> tuple[bytes, Mapping[str, str]]:
        refused, tried = list[str](), list[str]()

        def new_socket(target: aiohttp.AddrInfoType) -> socket.socket:
            """Refuse plain HTTP to a public address. The check is on the resolved address, just before connecting."""
            family, kind, protocol, _, (address, *_) = target
            if not (self._url.startswith("https:") or is_local(address)):
                refused.append(address)
                raise OSError(f"{address} is a public address")
            tried.append(address)
            return socket.socket(family, kind, protocol)

        async def send() -> tuple[bytes, Mapping[str, str]]:
            # The system's resolver knows .local names. aiodns, which aiohttp takes if it is installed, does not.
            connector = aiohttp.TCPConnector(resolver=aiohttp.ThreadedResolver(), socket_factory=new_socket)
            # A redirect is not followed, so that the token and the model go only where the user said.
            async with (
                aiohttp.ClientSession(connector=connector, headers=self._headers, timeout=_TIMEOUT) as session,
                session.request(
                    method, f"{self._url}/api/meanwhile/{name}", params=params, data=data, allow_redirects=False
                ) as response,
            ):
                if response.status != HTTPStatus.OK or response.content_type == "text/html":
                    raise MeanwhileError(f"{self._url} {await _error_message(response)}")
                return await response.read(), response.headers

        try:
            return asyncio.run(send())
        except (aiohttp.ClientError, TimeoutError) as error:
            if refused and not tried:
                raise MeanwhileError(
                    f"{self._url} is at the public address {refused[0]}, and plain HTTP would show the token to "
                    "everybody on the way, so it was not sent; give an https:// address, or the one in your own network"
                ) from error
            cause = str(error) or "no answer in time"
            raise MeanwhileError(f"the connection to {self._url} failed ({cause})") from error


def is_local(address: str) -> bool:
    """Whether traffic to this IP address stays off the internet."""
    parsed = ip_address(address)
    parsed = parsed.ipv4_mapped or parsed if isinstance(parsed, IPv6Address) else parsed
    return any(parsed in network for network in _LOCAL_NETWORKS)


async def _error_message(response: aiohttp.ClientResponse) -> str:
    if response.status in _STATUS_MESSAGES:
        return _STATUS_MESSAGES[HTTPStatus(response.status)]
    if location := response.headers.get("Location"):
        return f"points to {location}; give that address with --url if it is your Home Assistant"
    if response.status == HTTPStatus.OK:
        return "answered with a web page, as a proxy's sign-in does; give Home Assistant's own address with --url"
    with suppress(aiohttp.ContentTypeError, ValueError, LookupError, TypeError):
        return f"says: {(await response.json())['message']}"
    return f"answered with the status {response.status}"
