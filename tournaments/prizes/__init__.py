"""Entry fees, the prize table and handing prizes out. No money passes through Podium."""
