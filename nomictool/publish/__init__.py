"""What players read: rulebooks, proposals and reports in the formats that games use."""
