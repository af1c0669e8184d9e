"""The search for Forty Thieves."""
