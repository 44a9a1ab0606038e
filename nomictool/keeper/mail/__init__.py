"""From mail to proposals, entries and questions."""
