"""The compiled part of the general search. A change here compiles it again."""
