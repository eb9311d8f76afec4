"""What an open page has missed. The stream and polling both ask here."""
