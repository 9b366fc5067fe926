"""A model server on loopback that speaks both providers' protocols, with shapes held to the SDKs' own types."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from anthropic.types import Message
from openai.types.chat import ChatCompletion

PROMPT_TOKENS, REPLY_TOKENS = 300, 20


@dataclass
class Say:
    text: str
    ending: str = "finished"
    tokens: int = PROMPT_TOKENS


@dataclass
class Raw:
    status: int
    body: str = ""
    headers: dict = field(default_factory=dict)


HANG, DROP = object(), object()


def verdict(kind, quote="", reason="Because."):
    return Say(json.dumps({"reason": reason, "verdict": kind, "quote": quote}))


def error(status, message, **headers):
    body = json.dumps({"type": "error", "error": {"type": "api_error", "message": message}})
    return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


SUPPORTED = verdict("supported")


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


class ModelServer(ThreadingHTTPServer):
    """Gives the replies in `script` first, then what `respond` makes of each request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.script = []
        self.respond = lambda request: SUPPORTED
        self.closing = threading.Event()

    @property
    def sent(self):
        return "\n".join(request.prompt for request in self.requests)

    def options(self, provider="openai"):
        url = f"{self.url}/v1" if provider == "openai" else self.url
        return ["--review", "--llm-provider", provider, "--llm-base-url", url, "--llm-model", "tiny"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        reply = self.server.script.pop(0) if self.server.script else self.server.respond(request)
        if reply is HANG:
            self.server.closing.wait()
        if reply in (HANG, DROP):
            return
        if isinstance(reply, Say):
            reply = Raw(200, json.dumps(SHAPES[self.path](reply)))
        content = reply.body.encode()
        self.send_response(reply.status)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(content),
            **reply.headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def completion(say):
    refused = say.ending == "refused"
    message = {"role": "assistant", "content": None if refused else say.text, "refusal": say.text if refused else None}
    body = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": "tiny",
        "choices": [{"index": 0, "message": message, "finish_reason": "length" if say.ending == "cut off" else "stop"}],
        "usage": {
            "prompt_tokens": say.tokens,
            "completion_tokens": REPLY_TOKENS,
            "total_tokens": say.tokens + REPLY_TOKENS,
        },
    }
    ChatCompletion.model_validate(body, strict=True)
    return body


def message(say):
    reasons = {"refused": "refusal", "cut off": "max_tokens", "context full": "model_context_window_exceeded"}
    reasons["off schema"] = "schema_enforcement_failed"
    body = {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "tiny",
        "content": [{"type": "thinking", "thinking": "Hm.", "signature": "s"}, {"type": "text", "text": say.text}],
        "stop_reason": reasons.get(say.ending, "end_turn"),
        "usage": {"input_tokens": say.tokens, "output_tokens": REPLY_TOKENS},
    }
    Message.model_validate(body, strict=True)
    return body


SHAPES = {"/v1/chat/completions": completion, "/v1/messages": message}
