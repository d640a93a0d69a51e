"""`kozel admin`: an operator's commands for a running site."""
