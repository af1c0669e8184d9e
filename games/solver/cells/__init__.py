"""The search for FreeCell, Baker's Game and Eight Off."""
