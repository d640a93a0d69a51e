"""How the lobby knows from the gateways who is there, and that the site works."""

# A gateway names its players this often, and the lobby counts one as online for this long after.
REPORT_SECONDS = 20
ONLINE_SECONDS = 45

# One missed pulse is an outage.
PULSE_SECONDS = 2
LONGEST_PULSE_GAP_SECONDS = 3.5
