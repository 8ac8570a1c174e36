FROM python:3.11-slim-bookworm

ENV HF_HOME=/opt/models
COPY pyproject.toml constraints.txt README.md LICENSE /opt/deskhand/
COPY src /opt/deskhand/src
RUN pip install --no-cache-dir --constraint /opt/deskhand/constraints.txt '/opt/deskhand[traces]'
# The embedding model is fetched now, so that a start needs no network.
RUN hf download Xenova/all-MiniLM-L6-v2 onnx/model_quantized.onnx tokenizer.json && chmod -R a+rX "$HF_HOME"

RUN useradd --create-home --uid 1000 deskhand && install --directory --owner deskhand /desk
USER deskhand
VOLUME /desk
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["deskhand"]
CMD ["serve", "/desk", "--host", "0.0.0.0"]
