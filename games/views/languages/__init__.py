"""The choice of language, and the words of the scripts."""
