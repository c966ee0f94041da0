"""Imports pywikibot, pointed at one home, and gives its site. It can be done once a process."""

import atexit
import logging
import os
import re
import shutil
import stat
import tempfile
import traceback
import warnings
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from urllib.parse import quote, urlsplit

from fac_bot.util.errors import BotError
from fac_bot.util.version import __version__
from fac_bot.wiki.interface import LoginError
from fac_bot.wiki.transport import Transport

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"
PASSWORD_VARIABLE = "FAC_BOT_PASSWORD"

_CONFIG = "user-config.py"
_WIKIMEDIA = re.compile(
    r"(?:^|\.)(?:wik(?:ipedia|imedia|tionary|ibooks|inews|iquote|isource|iversity|ivoyage|idata)"
    r"|mediawiki)\.org$"
)
# A minute's requests, with room left for the bot's other process. Wikimedia allows 200 and 10.
_RATE_WITH_CONTACT, _RATE_WITHOUT = 170, 8


class Target(NamedTuple):
    url: str
    family: str
    code: str
    account: str | None


def configure(home: Path, api: str | None, contact: str) -> Target:
    """Load the home's configuration and name the wiki. Nothing is sent yet."""
    if api is not None:
        _check_url(api)
    path = home.resolve() / _CONFIG
    pywikibot = _import_pywikibot(path)
    config = pywikibot.config
    if path.exists():
        target = _configured(pywikibot, path)
        if api is not None and api != target.url:
            raise BotError(f"--api names {api}, but {path} names {target.url}. Drop one of them.")
    else:
        config.family_files["given"] = api or WIKIPEDIA
        target = Target(api or WIKIPEDIA, "given", "given", None)
    config.max_retries = config.minthrottle = config.put_throttle = 0
    config.solve_captcha = False
    pywikibot.input = _refuse_to_prompt
    transport = _transport_for(target, contact)
    for scheme in ("http://", "https://"):
        pywikibot.comms.http.session.mount(scheme, transport)
    return target


def _transport_for(target: Target, contact: str) -> Transport:
    address = urlsplit(target.url)
    if not contact and target.account:
        contact = (
            f"{address.scheme}://{address.netloc}/wiki/User:{target.account.replace(' ', '_')}"
        )
    agent = f"fac-bot/{__version__} ({quote(contact or 'no contact set', ' :/@;+')}) Pywikibot"
    return Transport(
        agent,
        rate_for(address.hostname or "", bool(contact)),
        None if contact else "Set `contact` in fac-bot.toml to go faster.",
    )


def rate_for(host: str, has_contact: bool) -> int | None:
    if not _WIKIMEDIA.search(host):
        return None
    return _RATE_WITH_CONTACT if has_contact else _RATE_WITHOUT


def connect(target: Target) -> Any:
    """pywikibot's site. Making it asks the wiki who we are."""
    import pywikibot

    class Site(pywikibot.site.APISite):  # type: ignore[misc]
        def has_extension(self, name: str) -> bool:
            # pywikibot would spend a request to learn of ProofreadPage, which the bot never uses.
            return False

        def get_tokens(self, types: list[str]) -> Any:
            # Asked for none, pywikibot spends requests on listing every kind of token.
            return super().get_tokens(types or ["login"])

        def login(self, *, cookie_only: bool = False, **_: object) -> None:
            if not (cookie_only or self.is_oauth_token_available() or self.logged_in()):
                _send_password(self)
                del self.userinfo
            super().login(cookie_only=True)

    return pywikibot.Site(target.code, target.family, target.account, interface=Site)


def _send_password(site: Any) -> None:
    from pywikibot.comms.http import cookie_jar
    from pywikibot.login import ClientLoginManager

    try:
        manager = ClientLoginManager(site=site, user=site.username())
    except (OSError, ValueError) as error:
        raise LoginError(f"The password file cannot be used: {error}.") from None
    if secret := os.environ.get(PASSWORD_VARIABLE):
        name, _, password = secret.rpartition("@")
        manager.password = password
        manager.login_name = f"{site.username()}@{name}" if name else site.username()
    if not manager.password:
        raise LoginError(
            f"There is no password for {site.username()}. "
            f"Set {PASSWORD_VARIABLE}, or password_file in {_CONFIG}."
        )
    # MediaWiki refuses a login from a session that it still takes to be logged in.
    cookie_jar.clear()
    site.tokens.clear()
    manager.login()


def _check_url(api: str) -> None:
    try:
        address = urlsplit(api)
        plain = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        plain = False
    if not plain or address.username or not api.endswith("/api.php"):
        raise BotError(f"--api must be the address of a wiki's api.php, such as {WIKIPEDIA}.")


def _import_pywikibot(path: Path) -> Any:
    if path.exists():
        _check_trusted(path)
        folder = path.parent
    else:
        # With no file here, pywikibot would look for one elsewhere and run it.
        folder = Path(tempfile.mkdtemp(prefix="fac-bot-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        (folder / _CONFIG).touch(0o600)
    os.environ["PYWIKIBOT_DIR"] = str(folder)
    # Its log holds whole requests, passwords and all.
    logging.getLogger("pywiki").disabled = True
    try:
        with warnings.catch_warnings(action="ignore"):
            import pywikibot
            import pywikibot.comms.http
    except Exception as error:
        # Only the line's number, because the line may hold a secret.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        if not (line := lines[-1] if lines else getattr(error, "lineno", None)):
            raise
        raise BotError(f"{path} fails at line {line} ({type(error).__name__}).") from None
    if Path(pywikibot.config.base_dir) != folder:
        raise BotError("pywikibot is already set up for another home in this process.")
    return pywikibot


def _check_trusted(path: Path) -> None:
    """pywikibot would skip such a file, and go on with its default wiki."""
    if os.name != "posix":
        return
    status = path.stat()
    if status.st_uid not in (os.getuid(), 0):
        raise BotError(f"{path} belongs to another user, so it is not run. Take it over (chown).")
    if status.st_mode & stat.S_IWOTH:
        raise BotError(f"{path} can be written by others, so it is not run. Use chmod 600.")


def _configured(pywikibot: Any, path: Path) -> Target:
    config = pywikibot.config
    family, code = config.family, config.mylang
    if (family, code) == ("wikipedia", "test") and b"mylang" not in path.read_bytes():
        raise BotError(f"{path} names no wiki. Set family and mylang, as the sample does.")
    try:
        known = pywikibot.family.Family.load(family)
        url = known.base_url(code, known.apipath(code)) if code in known.langs else None
    except pywikibot.exceptions.Error:
        url = None
    if url is None:
        raise BotError(f"{path} names an unknown wiki: family {family!r}, mylang {code!r}.")
    names = config.usernames["*"] | config.usernames[family]
    account = pywikibot.tools.normalize_username(names.get(code) or names.get("*"))
    return Target(url, family, code, account)


def _refuse_to_prompt(*_: object, **__: object) -> NoReturn:
    raise LoginError("The wiki asks for more than a password. Use a bot password or OAuth.")
