"""Writes sentences back from their bare terms, and summarizes news with that.

Wherever text is wanted, a `str` is the text itself and a `pathlib.Path` is a file or folder that holds it.
"""

from importlib import import_module

from ._native import VERSION

# A name is imported when it is first used, so that the command and short jobs start sooner. `__init__.pyi` has the types.
_MODULES = {
    "_compress": ["Compressed", "compress"],
    "_decode": ["Rebuilt", "decode", "nbest"],
    "_digest": ["Story", "digest"],
    "_evaluate": ["Bleu", "Score", "bleu", "rouge"],
    "_model": ["Model"],
    "_summarize": ["Sentence", "Summary", "summarize", "summarize_each", "tsr"],
    "_train": ["count", "train", "tune"],
}

__version__ = VERSION
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f".{module}", __name__), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
