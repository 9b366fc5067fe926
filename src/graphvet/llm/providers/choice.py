"""From the options to a provider. An SDK is imported only when a request is about to be made."""

import os
from urllib.parse import urlsplit

from msgspec.structs import replace

from graphvet.llm.providers.base import Provider
from graphvet.llm.providers.command import Command, split_command
from graphvet.model.errors import GraphvetError
from graphvet.model.review import ReviewOptions

_DEFAULT_MODELS = {"openai": "gpt-5.4-mini", "anthropic": "claude-haiku-5-5"}


def completed(options: ReviewOptions) -> ReviewOptions:
    """With the provider, the model and the URL that the options and the environment imply."""
    if options.command:
        return replace(options, provider="command", model=os.path.basename(split_command(options.command)[0]))
    provider = options.provider or ("openai" if options.base_url else "")
    if not provider:
        if options.dry_run:
            return options
        raise GraphvetError("no model is named; add --llm-provider openai|anthropic, --llm-base-url or --llm-command")
    if not (options.provider or options.model):
        raise GraphvetError("--llm-base-url needs --llm-model, the name that the server knows the model by")
    variable = f"{provider.upper()}_BASE_URL"
    base_url = options.base_url or os.environ.get(variable, "")
    if base_url and not _is_web_address(base_url):
        named = "--llm-base-url" if options.base_url else variable
        raise GraphvetError(f"{named} is no http:// or https:// address; Ollama's is http://localhost:11434/v1")
    return replace(options, provider=provider, model=options.model or _DEFAULT_MODELS[provider], base_url=base_url)


def answerer(options: ReviewOptions) -> str:
    """What must be the same for a cached answer to stand."""
    return repr((options.provider, options.model, options.base_url.rstrip("/"), options.command))


def open_provider(options: ReviewOptions, schema: dict[str, object]) -> Provider:
    if options.command:
        return Command(options.command)
    try:
        if options.provider == "anthropic":
            from graphvet.llm.providers.anthropic_messages import AnthropicMessages

            return AnthropicMessages(options, schema)
        from graphvet.llm.providers.openai_chat import OpenAIChat

        return OpenAIChat(options, schema)
    except ImportError as error:
        if error.name != options.provider:
            raise
        remedy = f"install graphvet with its [{error.name}] extra, or run `pip install {error.name}` beside it"
        raise GraphvetError(f"the {error.name} package is missing; {remedy}") from None


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
