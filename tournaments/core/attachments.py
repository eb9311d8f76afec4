"""The response for a download, whether a request or a job made the file."""

from io import BytesIO

from django.http import FileResponse

_BLOCK_BYTES = 256 * 1024  # Each block passes from a thread to the event loop, so Django's 4 KiB is slow.


def attachment(data: bytes, filename: str, content_type: str) -> FileResponse:
    response = FileResponse(BytesIO(data), as_attachment=True, filename=filename, content_type=content_type)
    response.block_size = _BLOCK_BYTES
    return response
