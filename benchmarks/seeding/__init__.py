"""Fills a throwaway store with campaigns. It runs in a process of its own, on that store."""
