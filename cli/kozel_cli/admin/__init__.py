"""`kozel admin`: an operator's hands on a running site."""
