"""What every feature stands on: editing, rights, visibility and loading. It imports no feature."""
