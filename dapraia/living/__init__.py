"""Living with a plan: correcting it in words, and learning from an outing."""
