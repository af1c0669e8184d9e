"""Teaching a game to someone who has never played: its page of rules, and a guided first deal."""
