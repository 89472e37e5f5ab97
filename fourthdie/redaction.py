"""Whoever holds an invitation or a one-time link can use it, so neither is ever logged."""

import logging
import re

# Also as it looks inside a query string, such as a sign-in's ?next=.
TOKEN_IN_URL = re.compile(r"((?:/|%2F)(?:join|link)(?:/|%2F)+)[^/\s'\"]+", re.IGNORECASE)


class TokenlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
