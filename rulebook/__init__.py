"""What a tournament is and the rules it is played under. Imports no other Podium package."""
