import pytest

from tests.support.clients import Client, ok
from tests.support.site import Site, wait_until_serving


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_two_servers_started_at_once_on_an_empty_database_both_serve(request, tmp_path, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else ""
    with Site(tmp_path, DATABASE_URL=url) as site:
        webs = [site.web(wait=False) for _ in range(2)]
        first, second = (wait_until_serving(web).url for web in webs)

        anna = Client(first).sign_up("anna")
        game = anna.create(bots=["easy"])
        # A ticket is signed, so the other server takes it only if they made one secret key.
        ticket = ok(anna.post("/stream-tickets"))["ticket"]
        with Client(second).stream(f"/games/{game}/stream?ticket={ticket}") as stream:
            assert next(stream)
        assert "Traceback" not in site.output()
