"""The names of the tools by which a model steers a conversation. No agent's own tool can have one."""

REPLY, DECLINE, HAND_OVER, DROP, SEARCH = "reply", "decline", "hand_over", "drop_request", "search_articles"
ASK, TRANSFER, MOVE = "ask_colleague", "transfer_to_colleague", "move_to_phase"

ALL = (REPLY, DECLINE, HAND_OVER, DROP, SEARCH, ASK, TRANSFER, MOVE)
