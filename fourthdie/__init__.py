"""The project: settings, URLs, the ASGI entry and the `fourthdie` command."""
