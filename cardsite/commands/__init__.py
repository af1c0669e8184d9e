"""A module for each command of `cardsite`, each exporting `command`."""
