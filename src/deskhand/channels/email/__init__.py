"""E-mail as a channel. Start reading at `intake.py`; replies leave by `core/mail/replies.py`."""
