"""The ways in which the model path fails. Each kind has its own message, in messages/model.toml."""

from dapraia.errors import ModelError
from dapraia.messages import say
from dapraia.phrasing import plain

LONGEST_DETAIL = 200


class ModelFaultError(ModelError):
    """A fault of a known kind. Its values may come from a server, so they are cut to one short, harmless line."""

    def __init__(self, kind: str, lang: str | None = None, /, **values: object) -> None:
        self.kind = kind
        self.values = {name: plain(" ".join(str(value).split())[:LONGEST_DETAIL]) for name, value in values.items()}
        super().__init__(say(f"model.{kind}", lang, **self.values))

    def __reduce__(self) -> tuple[type[ModelError], tuple[str]]:
        return ModelError, (str(self),)

    def in_language(self, lang: str | None) -> "ModelFaultError":
        return type(self)(self.kind, lang, **self.values)


class BrokenReplyError(ModelFaultError):
    """The model answered, but with nothing that can be used. Asking again may help."""
