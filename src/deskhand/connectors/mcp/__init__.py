"""Other programs' tools, by the Model Context Protocol."""
