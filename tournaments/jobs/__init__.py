"""Heavy work outside the web process: imports, restores, big downloads, anonymising.

A feature declares a `Kind` of job. Its page calls `views.respond`, and its API call `waiting.result_of`.
"""
