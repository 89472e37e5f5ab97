"""Readers of Shadowrun characters."""
