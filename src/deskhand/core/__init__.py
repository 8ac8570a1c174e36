"""The turn and the rules that hold whichever brain proposes."""
