"""The search for Klondike."""
