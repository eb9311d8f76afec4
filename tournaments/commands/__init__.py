"""Every write. A command takes its actor first, and pages, the API and the CLI all call the same ones."""
