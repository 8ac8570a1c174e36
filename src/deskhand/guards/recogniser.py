"""Finds names and places with a token-classification model in ONNX form."""

import json
import os
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from deskhand.core.guarding import Spot
from deskhand.errors import SetupError
from deskhand.guards.names import NAME, PLACE

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_KINDS = {"PER": NAME, "PERSON": NAME, "LOC": PLACE, "LOCATION": PLACE, "GPE": PLACE}

# A character is a token at most, so a piece is always within the reach of a BERT.
_PIECE, _OVERLAP = 500, 80


class Recogniser:
    def __init__(self, folder: Path) -> None:
        weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
        if weights is None or not all(
            (folder / name).is_file() for name in ("tokenizer.json", "config.json")
        ):
            raise SetupError(
                f"guards.names.model: {folder} must be a folder with config.json, tokenizer.json "
                f"and one of {', '.join(_WEIGHTS)}."
            )
        self._folder, self._weights = folder, weights
        # A conversation's history is hidden afresh for each request to a model.
        self.find = lru_cache(maxsize=256)(self._find)

    def load(self) -> None:
        try:
            self._find("Ada")
        except Exception as error:  # Neither library gives its errors a common base.
            raise SetupError(f"guards.names.model: {self._folder} cannot be loaded: {error}") from error

    @cached_property
    def _model(self) -> tuple[Any, Any, dict[str, str]]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        labels = json.loads((self._folder / "config.json").read_text(encoding="utf-8"))["id2label"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(self._weights, options, providers=["CPUExecutionProvider"])
        return Tokenizer.from_file(str(self._folder / "tokenizer.json")).compile(), session, labels

    def _find(self, text: str) -> list[Spot]:
        spots: list[Spot] = []
        for offset in range(0, max(len(text) - _OVERLAP, 1), _PIECE - _OVERLAP):
            for start, end, kind in self._tokens(text[offset : offset + _PIECE]):
                spot = _whole_words(text, Spot(offset + start, offset + end, kind))
                last = spots[-1] if spots else None
                if last and last.start <= spot.start and _goes_on(text, last, spot):
                    spots[-1] = last._replace(end=max(last.end, spot.end))
                else:
                    spots.append(spot)
        return spots

    def _tokens(self, piece: str) -> Iterator[Spot]:
        tokenizer, session, labels = self._model
        encoding = tokenizer.encode(piece, padding=None, truncation=None)
        ids = np.array([encoding.ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        scores = session.run(None, {given.name: feed[given.name] for given in session.get_inputs()})[0][0]
        for (start, end), best in zip(encoding.offsets, scores.argmax(axis=1), strict=True):
            if end > start and (kind := _KINDS.get(labels[str(best)].rpartition("-")[2])):
                yield Spot(start, end, kind)


def _whole_words(text: str, spot: Spot) -> Spot:
    start, end = spot.start, spot.end
    while start > max(0, spot.start - _OVERLAP) and text[start - 1].isalpha():
        start -= 1
    while end < min(len(text), spot.end + _OVERLAP) and text[end].isalpha():
        end += 1
    return Spot(start, end, spot.kind)


def _goes_on(text: str, last: Spot, spot: Spot) -> bool:
    return spot.start <= last.end or (spot.kind == last.kind and text[last.end : spot.start] == " ")
