"""What a team learns from past conversations: how they went, and what the desk could not answer."""
