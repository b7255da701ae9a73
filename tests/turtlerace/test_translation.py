import gettext
import re
import shutil
import subprocess

from tests.conftest import need
from tests.support.site import ROOT, clean_environment

CATALOGUE = ROOT / "turtlerace" / "locale" / "ru" / "LC_MESSAGES" / "django.po"
RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}


def test_details_follow_accept_language_and_codes_do_not(anna, anonymous):
    for client, path, body in (
        (anonymous, "/games", {}),
        (anna, "/nothing", {}),
        (anna, "/games", {"seats": 9}),
        (anna, "/games", {"open_turtles": "perhaps"}),
        (anna, f"/games/{anna.create()}/resign", {}),
        (anonymous, "/accounts", {"username": "gleb", "password": "123"}),
    ):
        english, russian = (client.post(path, body, headers=h).json() for h in ({}, RUSSIAN))

        assert english["code"] == russian["code"]
        assert re.search("[а-я]", russian["detail"])
        assert not re.search("[а-я]", english["detail"])


def test_a_new_account_takes_the_language_of_its_request(anonymous):
    body = {"username": "gleb", "password": "slow and steady"}

    assert anonymous.post("/accounts", body, headers=RUSSIAN).json()["language"] == "ru"


def test_every_message_is_translated_and_compiled(tmp_path):
    need("msgfmt")
    for name in ("games", "players", "turtlerace"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    command = ["make", "-f", ROOT / "Makefile", "-o", ".venv/dev.installed", "messages"]
    environment = clean_environment(TURTLERACE_DATA_DIR=str(tmp_path / "data"))
    binaries = environment["PATH"].split(":")[0]
    subprocess.run([*command, f"BIN={binaries}"], cwd=tmp_path, env=environment, check=True)
    fresh = tmp_path / CATALOGUE.relative_to(ROOT)

    for lacking in ("--untranslated", "--only-fuzzy"):
        assert subprocess.check_output(["msgattrib", lacking, fresh], text=True) == ""
    assert messages(fresh) == messages(CATALOGUE), "run `make messages`"


def messages(catalogue):
    with catalogue.with_suffix(".mo").open("rb") as compiled:
        return {
            key: text for key, text in gettext.GNUTranslations(compiled)._catalog.items() if key
        }
