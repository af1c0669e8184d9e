"""The analysis board: a deal, a tree of moves that its address holds, and what the coach says of them."""
