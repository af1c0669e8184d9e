#!/usr/bin/env python
"""Django's own commands. `cardsite manage ...` does the same once the project is installed."""

import sys

from cardsite.process.startup import run_django_command

if __name__ == "__main__":
    run_django_command(sys.argv)
