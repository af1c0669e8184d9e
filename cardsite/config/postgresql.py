"""A limit on waiting for locks that holds behind a pooler too. Imported only when DATABASE_URL is set."""

from typing import Any, Self

from psycopg import ClientCursor
from psycopg.pq import TransactionStatus

# Other lone statements, such as VACUUM, may not share a transaction.
QUERIES = ("SELECT", "INSERT", "UPDATE", "DELETE", "WITH", "(")


def lock_timeout_cursor(seconds: int) -> type[ClientCursor[Any]]:
    """A cursor that sets the limit for each transaction, in the same round trip as its first statement.

    Poolers refuse it as a start-up option, and give each transaction whichever session is free.
    """
    prefix = f"SET LOCAL lock_timeout = '{seconds}s'; "

    class LockTimeoutCursor(ClientCursor[Any]):
        def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
            connection = self.connection
            if (
                connection.pgconn.transaction_status != TransactionStatus.IDLE
                or not isinstance(query, str)
                or (connection.autocommit and not query.lstrip().startswith(QUERIES))
            ):
                return super().execute(query, params, **options)
            super().execute(prefix + query, params, **options)
            self.nextset()
            return self

    return LockTimeoutCursor
