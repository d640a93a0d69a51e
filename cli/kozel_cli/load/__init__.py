"""`kozel load`: guests who play whole matches through the public API."""
