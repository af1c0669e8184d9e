from tests.worker import coach  # noqa: F401
