"""The public API's paths and errors, for tests that call it in plain HTTP."""

GUEST = "/api/kozel.v1.AccountService/SignInAsGuest"
ME = "/api/kozel.v1.AccountService/GetMe"
OPEN = "/api/kozel.v1.LobbyService/OpenTable"


def code(response):
    return response.status_code, response.json()["details"][0]["debug"]["code"].removeprefix("ERROR_CODE_")
