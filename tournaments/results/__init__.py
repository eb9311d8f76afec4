"""Tables' results, players' reports and game records."""
