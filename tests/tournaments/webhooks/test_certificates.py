import ssl
import threading
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.receiver import Receiver
from tournaments.webhooks import transport


def self_signed(address):
    """A certificate for an IP address, and its key, as PEM."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(Encoding.PEM) + key.private_bytes(
        Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
    )


@pytest.mark.parametrize(
    ("named", "is_trusted", "status"),
    [("127.0.0.1", True, 200), ("127.0.0.1", False, None), ("127.0.0.2", True, None)],
)
def test_a_receiver_needs_a_trusted_certificate_in_its_own_name(
    tmp_path, settings, monkeypatch, request, named, is_trusted, status
):
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    pem, serving = tmp_path / "test.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    pem.write_bytes(self_signed(named))
    serving.load_cert_chain(pem)
    if is_trusted:
        monkeypatch.setattr(transport, "DEFAULT_CA_BUNDLE_PATH", str(pem))
    transport._tls_context.cache_clear()
    request.addfinalizer(transport._tls_context.cache_clear)
    with Receiver() as receiver:
        receiver.socket = serving.wrap_socket(receiver.socket, server_side=True)
        threading.Thread(target=receiver.handle_request, daemon=True).start()
        answer = transport.post(receiver.url.replace("http:", "https:"), b"{}", {})
    assert answer.status == status
    assert status or "certificate" in answer.problem.template
