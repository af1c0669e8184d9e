"""Starting, migrating, serving, and running the worker."""
