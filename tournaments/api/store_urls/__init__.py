"""The API's routes under a store, by feature."""
