"""Queries that are built once. The ORM takes longer to build one than the database to run it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet


def prepared(build: Callable[[str], QuerySet[Any, Any]]) -> Callable[[str], list[list[Any]]]:
    """From a query whose only parameter is one string, a function that gives its rows as lists."""

    @cache
    def compiled(_vendor: str) -> tuple[str, dict[int, Any]]:
        compiler = build("parameter").query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _ = compiler.as_sql()
        return sql, compiler.get_converters([column for column, *_ in compiler.select])

    def run(parameter: str) -> list[list[Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        sql, converters = compiled(database.vendor)
        with database.cursor() as cursor:
            cursor.execute(sql, [parameter])
            rows = list(map(list, cursor.fetchall()))
        for row in rows:
            for index, (functions, column) in converters.items():
                for convert in functions:
                    row[index] = convert(row[index], column, database)
        return rows

    return run
