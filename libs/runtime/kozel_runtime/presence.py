"""A gateway names its players this often, and the lobby counts one as online for this long after."""

REPORT_SECONDS = 20
ONLINE_SECONDS = 45
