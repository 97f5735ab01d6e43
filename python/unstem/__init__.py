"""Writes sentences back from their bare terms, and summarizes news with that.

Wherever text is wanted, a `str` is the text itself and a `pathlib.Path` is a file or folder that holds it.
"""

from ._compress import Compressed, compress
from ._decode import Rebuilt, decode, nbest
from ._digest import Story, digest
from ._evaluate import Bleu, Score, bleu, rouge
from ._model import Model
from ._native import VERSION
from ._summarize import Sentence, Summary, summarize, summarize_each, tsr
from ._train import count, train, tune

__version__ = VERSION
__all__ = [
    "Bleu",
    "Compressed",
    "Model",
    "Rebuilt",
    "Score",
    "Sentence",
    "Story",
    "Summary",
    "bleu",
    "compress",
    "count",
    "decode",
    "digest",
    "nbest",
    "rouge",
    "summarize",
    "summarize_each",
    "train",
    "tsr",
    "tune",
]
