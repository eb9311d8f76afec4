from pathlib import Path
from wsgiref.headers import Headers


def add_headers(headers: Headers, path: str, url: str) -> None:
    add_weak_etag(headers, path, url)
    if url.endswith("/service-worker.js"):
        headers["Service-Worker-Allowed"] = "/"  # Its scope would otherwise end at its folder.


def add_weak_etag(headers: Headers, path: str, url: str) -> None:
    """GZipMiddleware weakens a strong ETag, and WhiteNoise would then never answer "not modified"."""
    stat = Path(path).stat()
    headers["ETag"] = f'W/"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
