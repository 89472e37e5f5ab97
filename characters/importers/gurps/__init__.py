"""Readers of GURPS characters."""
