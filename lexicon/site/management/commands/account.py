from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from lexicon import commands
from lexicon.errors import UserError


class Command(commands.Command):
    help = "Print a link that sets an account's password, once. It needs no mail server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user name")
        parser.add_argument("--create", action="store_true", help="create the account")
        parser.add_argument("--admin", action="store_true", help="make it an administrator, who curates every lexicon")

    def handle(self, *args: Any, name: str, create: bool, admin: bool, **options: Any) -> None:
        from lexicon.site.accounts import password_path

        user = User.objects.filter(username__iexact=name).first()
        if user and create:
            raise UserError(f"There is already an account named {user.username}.")
        if not user and not create:
            raise UserError(f"There is no account named {name!r}. Add --create to make one.")
        if not user:
            user = User(username=name)
            user.set_unusable_password()
        if admin:
            user.is_superuser = user.is_staff = True
        try:
            user.full_clean(exclude=["password"])
        except ValidationError as error:
            raise UserError(" ".join(error.messages)) from error
        user.save()
        self.stdout.write(f"This link sets the password of {user.username}. It works once, within three days:")
        self.stdout.write(f"  {settings.SITE_URL or 'http://127.0.0.1:8000'}{password_path(user)}")
