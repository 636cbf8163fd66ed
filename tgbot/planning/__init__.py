"""Planned games, and times as people type them."""
