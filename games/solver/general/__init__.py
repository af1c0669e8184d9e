"""The compiled search that plays any declared game, from tables that are derived from its rules."""
