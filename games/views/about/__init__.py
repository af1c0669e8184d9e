"""The site as its owner has set it up: the page about it, and who may come in."""
