"""The public HTTP routes: the API, downloads and the web client's files. `routes.py` lists them."""
