"""JSON that is safe to print anywhere: ASCII only, so that no terminal control or lone surrogate gets through."""

import msgspec


def json_bytes(value: object) -> bytes:
    try:
        encoded = msgspec.json.encode(value)
    except UnicodeEncodeError:
        import json

        return json.dumps(value, indent=2).encode() + b"\n"
    if not encoded.isascii():
        import json

        encoded = json.dumps(value).encode()
    return msgspec.json.format(encoded, indent=2).replace(b"\x7f", b"\\u007f") + b"\n"


def json_text(value: object) -> str:
    return json_bytes(value).decode()
