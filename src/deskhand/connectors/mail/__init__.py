"""Mail out, to a folder or by SMTP, and mail in, by IMAP."""
