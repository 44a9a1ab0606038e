"""From a saved post, e-mail or mailbox to messages, and from their markup to blocks."""
