"""The product's settings, with the floor's table and address."""

from fourthdie.settings import *  # noqa: F403
from fourthdie.settings import INSTALLED_APPS as _APPS

INSTALLED_APPS = [*_APPS, "benchmarks.floor"]
ROOT_URLCONF = "benchmarks.floor.urls"
