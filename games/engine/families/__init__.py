"""A module for each family of games. A family is a subclass of Rules, and a game is an instance."""
