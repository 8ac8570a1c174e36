"""What staff and owners do. The terminal and any other front end share it."""
