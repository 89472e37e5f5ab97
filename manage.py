#!/usr/bin/env python3
"""Django's command line, for development. `python3 run.py` also sets everything up first."""

import os

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fourthdie.settings")
    execute_from_command_line()
