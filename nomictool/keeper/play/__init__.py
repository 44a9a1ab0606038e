"""The journal: recording play, judging it and overruling it."""
