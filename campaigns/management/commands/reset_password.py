from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from campaigns.models import User
from campaigns.services import links
from rules.errors import Refusal


class Command(BaseCommand):
    help = "Prints a one-time link at which an account's password can be chosen anew."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = options["username"]
        accounts = {user.username: user for user in User.objects.all() if not user.is_guest}
        if wanted not in accounts:
            known = ", ".join(sorted(accounts)) or "none yet"
            raise CommandError(f"There is no account {wanted!r}. Accounts: {known}.")
        try:
            path = links.reset_path(accounts[wanted])
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        where = "this link" if settings.PUBLIC_URL else "this path after the server's address"
        self.stderr.write(f"Open {where}. It works once, within a day.", style_func=str)
        self.stdout.write(settings.PUBLIC_URL + path)
