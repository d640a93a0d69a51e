"""The lobby service, which decides who plays with whom. Its data is the PostgreSQL schema `lobby`.

Each package is a feature, and imports only those below it. docs/architecture.md has the map.

In a feature, `rpc` has the gRPC methods, `store` and `schema` the SQL, `handlers` what it does on other
features' events, and `personal_data` its part of an export, an erasure and retention.
"""
