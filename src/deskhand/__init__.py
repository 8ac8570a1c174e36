"""A self-hosted customer-service agent that keeps its rules in code."""
