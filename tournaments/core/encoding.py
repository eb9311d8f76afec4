import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder


class RowEncoder(DjangoJSONEncoder):
    """Encodes rows that are restored later. Django's own encoder drops a time's microseconds."""

    def default(self, o: Any) -> Any:
        return (
            o.astimezone(datetime.UTC).isoformat() if isinstance(o, datetime.datetime) else super().default(o)
        )
