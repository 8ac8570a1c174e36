"""OpenTelemetry traces, sent by OTLP over HTTP."""

from typing import TYPE_CHECKING

from deskhand.errors import SetupError

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider


def sent_to(url: str) -> "TracerProvider":
    """A provider of the desk's own. The global one may be an application's, and would trace libraries too."""
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        raise SetupError("monitoring.traces_url needs more packages: install deskhand[traces].") from None
    provider = TracerProvider(resource=Resource.create({"service.name": "deskhand"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint=url)))
    return provider
