"""The lobby service, which decides who plays with whom. Its data is the PostgreSQL schema `lobby`.

Each package is a feature, and imports only those below it: storage, accounts, people, tables, then queue,
clubs and chat, then tournaments, then moderation, inbox, notifications and privacy.

In a feature, `rpc` has the gRPC methods, `store` and `schema` the SQL, `handlers` what it does on other
features' events, and `personal_data` its part of an export, an erasure and retention.
"""
