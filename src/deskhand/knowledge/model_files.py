"""Finds the embedding model: in a folder, in Hugging Face's cache, or by fetching it once."""

import logging
import os
from pathlib import Path

import numpy as np

from deskhand.errors import SetupError
from deskhand.knowledge.cache import Cache, fingerprint
from deskhand.knowledge.embedding import Embedder, ModelEmbedder, Progress, WordEmbedder, no_progress
from deskhand.language import Language

log = logging.getLogger(__name__)

_NO_MODEL = "words"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"


def load_embedder(model: str, language: Language, cache: Cache, progress: Progress = no_progress) -> Embedder:
    """The embedder for a model's name or folder. "words", or a model out of reach, gives word matching."""
    if model == _NO_MODEL:
        return WordEmbedder(language, progress)
    folder = Path(model) if Path(model).is_dir() else _from_hub(model, cache, progress)
    if folder is None:
        return WordEmbedder(language, progress)
    weights = _weights_in(folder)
    if weights is None:
        raise SetupError(
            f"The embedding model in {folder} needs {_TOKENIZER} and one of {', '.join(_WEIGHTS)}."
        )
    try:
        return ModelEmbedder(f"{model}:{weights.stat().st_size}", weights, folder / _TOKENIZER, progress)
    except Exception as error:  # Neither library gives its errors a common base.
        raise SetupError(f"The embedding model in {folder} cannot be loaded: {error}") from error


def _weights_in(folder: Path) -> Path | None:
    if not (folder / _TOKENIZER).is_file():
        return None
    return next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)


def _from_hub(model: str, cache: Cache, progress: Progress) -> Path | None:
    # Importing the hub's client takes longer than loading the model, so remember what it answered.
    asked = fingerprint(model, os.environ.get("HF_HOME", ""), os.environ.get("HF_HUB_CACHE", ""))
    if (known := cache.load("model", asked)) and _weights_in(folder := Path(str(known["folder"]))):
        return folder
    try:
        folder = _fetch(model, progress)
    except Exception as error:  # No network, a proxy, a full disk: the desk must start all the same.
        reason = str(error).partition("\n")[0] or type(error).__name__
        log.warning(
            "The embedding model %s could not be fetched (%s). Matching by words alone.", model, reason
        )
        return None
    cache.save("model", asked, {"folder": np.array(str(folder))})
    return folder


def _fetch(model: str, progress: Progress) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(model, _TOKENIZER)
    if isinstance(cached, str) and _weights_in(Path(cached).parent):
        return Path(cached).parent
    # A download retries for half a minute. One plain request tells at once whether the hub is in reach.
    hub.get_hf_file_metadata(hub.hf_hub_url(model, _TOKENIZER), token=False, timeout=10)
    weights = next((name for name in _WEIGHTS if hub.file_exists(model, name, token=False)), None)
    if weights is None:
        raise FileNotFoundError("it has no ONNX weights")
    for done, name in enumerate((weights, _TOKENIZER)):
        progress("Fetching the embedding model", done, 2)
        path = hub.hf_hub_download(model, name, token=False)
    progress("Fetching the embedding model", 2, 2)
    return Path(path).parent
