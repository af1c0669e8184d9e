"""Middleware, and the routes for monitoring."""
