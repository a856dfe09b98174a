"""For calls to the panel's endpoints."""


async def token_of(hass, user):
    """Made anew, because the tests move the clock."""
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
