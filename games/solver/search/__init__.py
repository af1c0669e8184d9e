"""The compiled code that the families share. A change here compiles every family again."""
