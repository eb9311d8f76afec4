"""The database as a whole: backing it up, restoring it and upgrading it. Django must be set up first."""
