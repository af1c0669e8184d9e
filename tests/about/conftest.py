from tests.accounts.conftest import _no_sending_threads, _quick_passwords

__all__ = ["_no_sending_threads", "_quick_passwords"]
