"""What all API calls share."""
