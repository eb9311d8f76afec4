"""A browser's end of a push subscription. Its push service is a `Receiver` on loopback."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def verified_claims(request, public_key):
    """The claims of a request's token. It raises unless this key signed them."""
    signed, signature, key = re.fullmatch(
        r"vapid t=(.+)\.(.+),k=(.+)", request.headers["Authorization"]
    ).groups()
    assert key == public_key
    r, s = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    head, claims = (json.loads(decoded(part)) for part in signed.split("."))
    assert head["alg"] == "ES256"
    assert time.time() < claims["exp"] < time.time() + 24 * 3600
    return claims


class Subscriber:
    def __init__(self, service):
        self.service = service
        self.path = f"/push/{os.urandom(8).hex()}"
        self.endpoint = f"http://127.0.0.1:{service.server_port}{self.path}"
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(point), "auth": encoded(self._secret)}

    @property
    def json(self):
        """As `PushSubscription.toJSON` gives it."""
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    @property
    def fields(self):
        return {"endpoint": self.endpoint, **self.keys}

    @property
    def requests(self):
        return [each for each in self.service.received if each.path == self.path]

    @property
    def messages(self):
        secrets = {"private_key": self._key, "auth_secret": self._secret}
        return [json.loads(http_ece.decrypt(each.body, **secrets)) for each in self.requests]

    @property
    def titles(self):
        return [message["title"] for message in self.messages]
