"""Notes the gRPC calls and the SQL that the in-process site spends on some players."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

import psycopg
from psycopg.pq import TransactionStatus

from kozel.internal.v1.lobby_pb2 import ReportPresenceRequest
from kozel.internal.v1.table_pb2 import CompareTablesRequest
from kozel_runtime.rpc.client import RpcClient


@dataclass
class WorkLog:
    # Work counts if it names one of these. So the periodic jobs, and what other tests have left, do not.
    ids: set[str]
    calls: Counter = field(default_factory=Counter)
    statements: list[str] = field(default_factory=list)
    transactions: int = 0

    def names_one(self, *things):
        text = repr(things)
        return any(one in text for one in self.ids)


@contextmanager
def logging_work(ids):
    log, counted = WorkLog(set(ids)), set()
    call, execute = RpcClient.call, psycopg.AsyncCursor.execute

    async def logged_call(client, method, request, **options):
        # These jobs name every match in play, and every player who is online.
        is_periodic = isinstance(request, CompareTablesRequest | ReportPresenceRequest)
        if log.names_one(request, options) and not is_periodic:
            log.calls[method._method.decode().rpartition("/")[2]] += 1
        return await call(client, method, request, **options)

    async def logged_execute(cursor, query, params=None, **options):
        connection = cursor.connection
        if connection.info.transaction_status == TransactionStatus.IDLE:
            counted.discard(connection)
        if log.names_one(params):
            log.statements.append(query if isinstance(query, str) else query.decode())
            if connection.info.transaction_status != TransactionStatus.IDLE and connection not in counted:
                counted.add(connection)
                log.transactions += 1
        return await execute(cursor, query, params, **options)

    with (
        patch.object(RpcClient, "call", logged_call),
        patch.object(psycopg.AsyncCursor, "execute", logged_execute),
    ):
        yield log
