"""JSON that is safe to print anywhere: ASCII only, with no terminal control, lone surrogate or CI command."""

import msgspec


def json_bytes(value: object) -> bytes:
    try:
        encoded = msgspec.json.encode(value)
    except UnicodeEncodeError:
        import json

        return _escaped(json.dumps(value, indent=2).encode())
    if not encoded.isascii():
        import json

        encoded = json.dumps(value).encode()
    return _escaped(msgspec.json.format(encoded, indent=2))


def _escaped(encoded: bytes) -> bytes:
    return encoded.replace(b"\x7f", b"\\u007f").replace(b"##[", b"##\\u005b") + b"\n"


def json_text(value: object) -> str:
    return json_bytes(value).decode()
