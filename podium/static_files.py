from pathlib import Path
from wsgiref.headers import Headers


def add_weak_etag(headers: Headers, path: str, url: str) -> None:
    """GZipMiddleware weakens a strong ETag, and WhiteNoise would then never answer "not modified"."""
    stat = Path(path).stat()
    headers["ETag"] = f'W/"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
