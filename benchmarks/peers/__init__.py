"""Deskhand beside the agent frameworks. The peers' Python imports this package too, and has no Deskhand."""
