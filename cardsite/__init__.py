"""The site: settings, addresses, serving and the `cardsite` command."""
