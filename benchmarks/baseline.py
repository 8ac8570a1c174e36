"""The least that any such desk must do: import its two big libraries and embed a message."""

import os
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import sqlalchemy  # noqa: F401
from tokenizers import Tokenizer


def embedder(weights, tokenizer_file):
    tokenizer = Tokenizer.from_file(tokenizer_file).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def embed(text):
        ids = np.array([tokenizer.encode(text, padding=None).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, feed)[0][0].mean(axis=0)

    return embed


if __name__ == "__main__":
    embedder(sys.argv[1], sys.argv[2])(sys.argv[3])
