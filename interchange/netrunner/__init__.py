"""What the two Netrunner formats, Golden's .cjson and NRTM JSON, have in common."""
