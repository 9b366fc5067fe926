"""OpenAI's chat completions, which Ollama, vLLM and llama.cpp also speak."""

import re
from typing import Annotated, Any

import openai
from msgspec import Meta, Struct

from graphvet.llm.providers.base import ProviderError, Reply
from graphvet.llm.providers.http import NO_KEY, connection_error, decoded, key_from, status_error
from graphvet.llm.question import Prompt
from graphvet.model.errors import GraphvetError
from graphvet.model.review import ReviewOptions

_KEY = "OPENAI_API_KEY"


class _Part(Struct):
    type: str
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None  # some other servers reply in parts
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None


class OpenAIChat:
    def __init__(self, options: ReviewOptions, schema: dict[str, object]) -> None:
        key = key_from(_KEY)
        if not key and not options.base_url:
            raise GraphvetError(f"there is no key for OpenAI; set {_KEY}, or name a local server with --llm-base-url")
        self._client = openai.AsyncOpenAI(
            api_key=key or NO_KEY,
            base_url=options.base_url or "https://api.openai.com/v1",
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),  # code goes where the user said
        )
        self._parameters: dict[str, Any] = {
            "model": options.model,
            "temperature": 0,
            "store": False,  # or a project that logs by default would keep the code
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
            # Some other servers ignore the newer name, and the reply would then have no limit.
            "max_tokens" if options.base_url else "max_completion_tokens": options.max_reply,
        }

    async def ask(self, prompt: Prompt) -> Reply:
        sent = dict(self._parameters)
        try:
            response = await self._client.chat.completions.with_raw_response.create(
                messages=[{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}],
                **sent,
            )
        except openai.APIStatusError as error:
            fault = status_error(error.status_code, error.response.headers, error.response.text, _KEY)
            if fault.remedy == "skip" and self._adapt(sent, error.response.text):
                raise ProviderError(str(fault), "adapt") from None
            raise fault from None
        except openai.APIConnectionError as error:
            raise connection_error(error, self._client.base_url.netloc.decode()) from None
        return _reply(decoded(response.http_response.content, _Completion))

    async def close(self) -> None:
        await self._client.close()

    def _adapt(self, sent: dict[str, Any], complaint: str) -> bool:
        """Does without a parameter that this model refuses. The limit on the reply is never given up."""
        if "max_tokens" in sent and "max_completion_tokens" in complaint:
            self._parameters.pop("max_tokens", None)
            self._parameters["max_completion_tokens"] = sent["max_tokens"]
            return True
        for name in ("temperature", "response_format", "store"):
            if name in sent and re.search(rf"\b{name}\b", complaint.replace("json_schema", "response_format")):
                self._parameters.pop(name, None)
                return True
        return False


def _reply(completion: _Completion) -> Reply:
    choice, usage = completion.choices[0], completion.usage or _Usage()
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
    summed = usage.prompt_tokens + usage.completion_tokens if usage.prompt_tokens and usage.completion_tokens else 0
    tokens = max(usage.total_tokens or 0, summed, 0) or None
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return Reply(text, tokens, "refused")
    return Reply(text, tokens, "cut off" if choice.finish_reason == "length" else "finished")
