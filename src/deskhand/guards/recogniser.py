"""Finds names and places with a BERT that classifies tokens, in ONNX form."""

import json
import os
import re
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

_WORD = re.compile(r"\w+|[^\w\s]")

# Together, these stay within the 512 tokens that a BERT can read.
_WORDS_AT_ONCE, _TOKENS_A_WORD = 85, 6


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
        for spot in self._words(text):
            if spots and spots[-1].kind == spot.kind and text[spots[-1].end : spot.start] in ("", " "):
                spots[-1] = spots[-1]._replace(end=spot.end)
            else:
                spots.append(spot)
        return spots

    def _words(self, text: str) -> Iterator[Spot]:
        """The tokenizer gives no offsets, so words are encoded one by one. A first token labels its word."""
        tokenizer = self._model[0]
        said = list(_WORD.finditer(text))
        for first in range(0, len(said), _WORDS_AT_ONCE):
            piece = said[first : first + _WORDS_AT_ONCE]
            encoded = [
                tokenizer.encode(word[0], add_special_tokens=False, padding=None, truncation=None).ids
                for word in piece
            ]
            kinds, at = self._kinds([each for ids in encoded for each in ids[:_TOKENS_A_WORD]]), 0
            for word, ids in zip(piece, encoded, strict=True):
                if ids and kinds[at]:
                    yield Spot(*word.span(), kinds[at])
                at += len(ids[:_TOKENS_A_WORD])

    def _kinds(self, tokens: list[int]) -> list[str]:
        tokenizer, session, labels = self._model
        opening, closing = tokenizer.encode("", padding=None, truncation=None).ids
        ids = np.array([[opening, *tokens, closing]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        scores = session.run(None, {given.name: feed[given.name] for given in session.get_inputs()})[0][0]
        return [_KINDS.get(labels[str(best)].rpartition("-")[2], "") for best in scores[1:-1].argmax(axis=1)]
