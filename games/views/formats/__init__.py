"""The pages that read and write decks, boards and moves."""
