"""The ways in which the model path fails. Each kind has its own message, in messages/model.toml."""

from dapraia.errors import ModelError
from dapraia.messages import say
from dapraia.phrasing import plain

LONGEST_DETAIL = 200


class ModelFaultError(ModelError):
    """A fault of a known kind. Its values may come from a server, so they are cut to one short, harmless line."""

    def __init__(self, kind: str, lang: str | None = None, /, **values: object) -> None:
        self.kind = kind
        self.values = values
        super().__init__(say(f"model.{kind}", lang, **{name: _worded(value, lang) for name, value in values.items()}))

    def __reduce__(self) -> tuple[type[ModelError], tuple[str]]:
        return ModelError, (str(self),)

    def in_language(self, lang: str | None) -> "ModelFaultError":
        return type(self)(self.kind, lang, **self.values)


class BrokenReplyError(ModelFaultError):
    """The model answered, but with nothing that can be used. Asking again may help."""


def _worded(value: object, lang: str | None) -> str:
    """A fault that is quoted in another follows its language."""
    text = str(value.in_language(lang) if isinstance(value, ModelFaultError) else value)
    return plain(" ".join(text.split())[:LONGEST_DETAIL])
