"""The pages of rules, and the guided first deals."""
