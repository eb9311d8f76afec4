"""The Django application: rows, the commands that change them, and the pages and API over both."""
