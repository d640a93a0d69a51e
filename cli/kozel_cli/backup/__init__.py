"""`kozel backup` and `kozel restore`."""
