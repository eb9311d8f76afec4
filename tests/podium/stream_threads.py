import threading

from django.db import connections

from podium.streams import NEWS_THREADS


def close_connections(streams):
    """Close the database connection of each thread of a Streams, so that the test database can be dropped."""
    one_on_each_thread = threading.Barrier(NEWS_THREADS)

    def close(_):
        one_on_each_thread.wait(30)
        connections.close_all()

    list(streams._news_threads.map(close, range(NEWS_THREADS)))
    streams._thread.submit(connections.close_all).result()
