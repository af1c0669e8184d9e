"""The solver at the table. Views ask through job rows; only `worker` and `scout` search."""
