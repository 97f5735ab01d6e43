"""Trained models."""

import functools
import json
import os
from collections.abc import Callable
from typing import Any

from . import _native


class Model:
    """A trained model. It never changes, and threads can share it.

    A pickle holds the whole model, so it works on any machine. That of the built-in model holds only its name.
    """

    def __init__(self, native: _native.Model) -> None:
        """Use `load`, `builtin` or `unstem.train`."""
        self._native = native

    @staticmethod
    @functools.cache
    def builtin() -> "Model":
        """The English model that comes with the package."""
        return Model(_native.Model.builtin())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Model":
        """Map a model's file into memory, which takes the same short time whatever its size."""
        return Model(_native.Model.load(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's file, which appears only once it is whole."""
        self._native.save(path)

    def describe(self) -> dict[str, Any]:
        """The language, the sizes and the weights, as `unstem model inspect` gives them."""
        description: dict[str, Any] = json.loads(self._native.describe())
        return description

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[bytes | None]]:
        return _unpickle, (None if self is Model.builtin() else self._native.to_bytes(),)

    def __repr__(self) -> str:
        description = self.describe()
        return f"<unstem.Model of {description['corpus']['sentences']} sentences in {description['language']}>"


def _unpickle(content: bytes | None) -> Model:
    return Model.builtin() if content is None else Model(_native.Model.from_bytes(content))


def native(model: Model | None) -> _native.Model:
    if model is None:
        return Model.builtin()._native
    if not isinstance(model, Model):
        raise TypeError(f"model must be an unstem.Model, not {type(model).__name__}; Model.load opens a file")
    return model._native
