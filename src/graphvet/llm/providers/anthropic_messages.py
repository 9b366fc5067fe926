"""Anthropic's messages."""

import anthropic
from msgspec import Struct
from msgspec.structs import astuple

from graphvet.llm.providers.base import ProviderError, Reply
from graphvet.llm.providers.http import NO_KEY, connection_error, decoded, key_from, status_error
from graphvet.llm.question import Prompt
from graphvet.model.errors import GraphvetError
from graphvet.model.review import ReviewOptions

_KEY = "ANTHROPIC_API_KEY"


class _Block(Struct):
    type: str
    text: str = ""


class _Usage(Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None


class _Message(Struct):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage | None = None


class AnthropicMessages:
    def __init__(self, options: ReviewOptions, schema: dict[str, object]) -> None:
        key = key_from(_KEY)
        token = "" if key else key_from("ANTHROPIC_AUTH_TOKEN")
        if not (key or token or options.base_url):
            raise GraphvetError(f"there is no key for Anthropic; set {_KEY}")
        self._client = anthropic.AsyncAnthropic(
            api_key=None if token else key or NO_KEY,
            auth_token=token or None,
            base_url=options.base_url or "https://api.anthropic.com",
            max_retries=0,
            timeout=None,
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),  # code goes where the user said
        )
        self._options = options
        self._schema = schema
        self._takes_schema = True

    async def ask(self, prompt: Prompt) -> Reply:
        with_schema = self._takes_schema
        try:
            response = await self._client.messages.with_raw_response.create(
                model=self._options.model,
                max_tokens=self._options.max_reply,
                system=prompt.system,
                messages=[{"role": "user", "content": prompt.user}],
                output_config={"format": {"type": "json_schema", "schema": self._schema}}
                if with_schema
                else anthropic.omit,
            )
        except anthropic.APIStatusError as error:
            complaint = error.response.text
            fault = status_error(error.status_code, error.response.headers, complaint, _KEY)
            if fault.remedy == "skip" and with_schema and "output" in complaint:
                self._takes_schema = False
                raise ProviderError(str(fault), "adapt") from None
            raise fault from None
        except anthropic.APIConnectionError as error:
            raise connection_error(error, self._client.base_url.netloc.decode()) from None
        return _reply(decoded(await response.read(), _Message))

    async def close(self) -> None:
        await self._client.close()


def _reply(message: _Message) -> Reply:
    text = "".join(block.text for block in message.content if block.type == "text")
    tokens = sum(max(count or 0, 0) for count in astuple(message.usage or _Usage())) or None
    if message.stop_reason == "refusal":
        return Reply(text, tokens, "refused")
    if message.stop_reason == "model_context_window_exceeded":
        return Reply(text, tokens, "context full")
    return Reply(text, tokens, "cut off" if message.stop_reason == "max_tokens" else "finished")
