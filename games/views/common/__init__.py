"""What the views of every feature use."""
