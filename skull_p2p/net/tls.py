"""TLS 1.3 on a self-signed certificate for the seat key. The key is the identity; no authority vouches for it."""

import datetime
import secrets
import ssl
from functools import cache
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from skull_p2p import system
from skull_p2p.crypto.keys import SigningKey, is_key
from skull_p2p.ledger.encoding import Malformed


def certificate_for(key: SigningKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "skull-p2p")])
    # Nobody checks the dates, so a wrong clock can't keep a friend out.
    dates = datetime.datetime(2025, 1, 1), datetime.datetime(2125, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.private.public_key(), 1, *dates)
    return builder.sign(key.private, None)


def server_context(key: SigningKey, folder: Path) -> tuple[ssl.SSLContext, bytes]:
    """The context to listen with, and its certificate in DER. `folder` must be writable."""
    certificate = certificate_for(key)
    # The ssl module only loads keys from files, so this one is there for a moment, encrypted.
    password = secrets.token_hex(32).encode()
    pem = serialization.Encoding.PEM
    locked = key.private.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    with system.scratch_file(folder / "seat.pem", locked + certificate.public_bytes(pem)) as path:
        context.load_cert_chain(path, password=password)
    return context, certificate.public_bytes(serialization.Encoding.DER)


@cache
def client_context() -> ssl.SSLContext:
    """With no chain to verify, the handshake still proves that the listener holds its certificate's key."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def key_of(certificate: bytes) -> bytes:
    try:
        key = x509.load_der_x509_certificate(certificate).public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion) as error:
        raise Malformed("its certificate can't be read") from error
    if not isinstance(key, Ed25519PublicKey) or not is_key(key.public_bytes_raw()):
        raise Malformed("its certificate holds no seat key")
    return key.public_bytes_raw()
