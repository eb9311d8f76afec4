"""Web Push to players' phones, and Podium on their home screens."""
