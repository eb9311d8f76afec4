"""What staff are told about a draft before they publish it."""
