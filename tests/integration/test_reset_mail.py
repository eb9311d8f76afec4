import re
from urllib.parse import urlsplit

from tests.clients import PASSWORD, Browser, assert_resets_a_password
from tests.integration.smtp import mail_server
from tests.servers import wait_until


def test_a_mailed_link_sets_a_password_once(new_server, cleanup):
    smtp = cleanup.enter_context(mail_server())
    server = new_server("server", PODIUM_EMAIL_URL=f"smtp://desk%40podium.test:p%40ss@127.0.0.1:{smtp.port}")
    server.start()
    olga, invitation = Browser(server), urlsplit(server.first_organizer_link).path
    olga.get(invitation)
    account = {"username": "olga", "email": "olga@podium.test", "password1": PASSWORD, "password2": PASSWORD}
    assert olga.post(invitation, account).status == 302

    visitor = Browser(server)
    visitor.get("/password/")
    assert (
        visitor.post("/password/", {"email": "Olga@podium.test"}, **{"Accept-Language": "es"}).status == 302
    )
    (mail,) = wait_until(lambda: smtp.mails, "the mail")
    assert smtp.sign_ins == [["desk@podium.test", "p@ss"]]
    assert (mail["To"], mail["From"]) == ("olga@podium.test", "podium@127.0.0.1")
    assert "contraseña" in mail["Subject"]

    link = re.search(r"http://\S+", mail.get_content())[0]
    assert_resets_a_password(server, link)
    assert olga.get("/account/").status == 302
    assert Browser(server).get(urlsplit(link).path).status == 404
    assert "Traceback" not in server.output
