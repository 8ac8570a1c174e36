"""A desk as a Model Context Protocol server."""
