"""The `kozel` command, and the local stack."""
