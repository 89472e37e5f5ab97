"""Shadowrun, second edition, with the Karma Pool and Good Karma."""
