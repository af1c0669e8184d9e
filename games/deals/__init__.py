"""Dealing, dailies, and the policy on secrets and help."""
