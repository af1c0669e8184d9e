"""Work that no request waits for, on huey. A feature declares its tasks in its own `tasks.py`."""
