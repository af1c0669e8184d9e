"""Playing against friends: live races in a private room, and challenges to beat a win."""
