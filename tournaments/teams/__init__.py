"""Who is in each team. A team is one `Player`, with a `TeamMember` for each person."""
