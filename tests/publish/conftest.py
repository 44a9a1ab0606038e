"""A real MediaWiki on loopback, for the tests that need one."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from playing import lacks

MEDIAWIKI = Path(os.environ.get("MEDIAWIKI_DIR", "/usr/share/mediawiki"))


@dataclass
class Server:
    url: str
    bot: str
    bot_password: str
    more_settings: Path  # read at each request, if it exists
    admin: object  # an mwclient.Site, logged in as a player who edits by hand

    def html(self, text):
        """What the wiki shows once the text has been saved."""
        parsed = self.admin.post("parse", text=text, title="Page", pst=1, disablelimitreport=1)
        return parsed["parse"]["text"]["*"]


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory):
    if not (shutil.which("php") and (MEDIAWIKI / "maintenance/install.php").is_file()):
        lacks("MediaWiki: apt-get install mediawiki php-cli php-sqlite3")
    import mwclient

    folder = tmp_path_factory.mktemp("mediawiki")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    host, password, bot_password = f"127.0.0.1:{port}", secrets.token_hex(16), secrets.token_hex(16)

    def maintain(script, *args, env=None):
        command = ["php", MEDIAWIKI / "maintenance" / script, *args]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr

    maintain(
        *("install.php", "--dbtype", "sqlite", "--dbpath", folder / "data", "--confpath", folder),
        *("--server", f"http://{host}", "--scriptpath", "", "--pass", password, "Test", "Admin"),
    )
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write(f"$wgCacheDirectory = '{folder}/cache';\n$wgJobRunRate = 0;\n")
        settings.write(f"if (is_file('{folder}/more.php')) require '{folder}/more.php';\n")
        settings.write("$wgPingback = false;\n$wgUseInstantCommons = false;\n")
    env = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
    grants = ("--appid", "keeper", "--grants", "basic,editpage,createeditmovepage")
    maintain("createBotPassword.php", *grants, "Admin", bot_password, env=env)
    command = ["php", "-d", "opcache.enable_cli=1", "-S", host, "-t", MEDIAWIKI]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            _await(port)
            admin = mwclient.Site(host, path="/", scheme="http", max_retries=1)
            admin.login("Admin", password)
            yield Server(
                f"http://{host}/api.php", "Admin@keeper", bot_password, folder / "more.php", admin
            )
        finally:
            server.terminate()


def _await(port):
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail("MediaWiki did not start")
