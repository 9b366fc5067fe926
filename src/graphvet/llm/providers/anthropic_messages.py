"""Anthropic's messages."""

from typing import Any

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
        # Thinking is on by default in newer models, and its tokens count toward the limit on the reply.
        self._thinking: Any = {"type": "disabled"}
        self._output: Any = {"format": {"type": "json_schema", "schema": schema}}

    async def ask(self, prompt: Prompt) -> Reply:
        thinking, output = self._thinking, self._output
        try:
            response = await self._client.messages.with_raw_response.create(
                model=self._options.model,
                max_tokens=self._options.max_reply,
                system=prompt.system,
                messages=[{"role": "user", "content": prompt.user}],
                thinking=thinking or anthropic.omit,
                output_config=output or anthropic.omit,
            )
        except anthropic.APIStatusError as error:
            complaint = error.response.text
            fault = status_error(error.status_code, error.response.headers, complaint, _KEY)
            if fault.remedy == "skip" and self._adapt(thinking, output, complaint):
                raise ProviderError(str(fault), "adapt") from None
            raise fault from None
        except anthropic.APIConnectionError as error:
            raise connection_error(error, self._client.base_url.netloc.decode()) from None
        return _reply(decoded(await response.read(), _Message))

    async def close(self) -> None:
        await self._client.close()

    def _adapt(self, thinking: object, output: dict[str, Any], complaint: str) -> bool:
        """Does without a parameter that this model refuses. One that must think is asked to think little."""
        if thinking and "thinking" in complaint:
            self._thinking, self._output = None, output | {"effort": "low"}
        elif "effort" in output and "effort" in complaint:
            self._output = {key: value for key, value in output.items() if key != "effort"}
        elif output and "output" in complaint:
            self._output = {}
        else:
            return False
        return True


def _reply(message: _Message) -> Reply:
    text = "".join(block.text for block in message.content if block.type == "text")
    tokens = sum(max(count or 0, 0) for count in astuple(message.usage or _Usage())) or None
    if message.stop_reason == "refusal":
        return Reply(text, tokens, "refused")
    if message.stop_reason == "model_context_window_exceeded":
        return Reply(text, tokens, "context full")
    if message.stop_reason == "schema_enforcement_failed":  # the API's documentation says to discard the text
        return Reply("", tokens)
    return Reply(text, tokens, "cut off" if message.stop_reason == "max_tokens" else "finished")
