from ._compress import Compressed, compress
from ._decode import Rebuilt, decode, nbest
from ._digest import Story, digest
from ._evaluate import Bleu, Score, bleu, rouge
from ._model import Model
from ._summarize import Sentence, Summary, summarize, summarize_each, tsr
from ._train import count, train, tune

__version__: str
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
