"""Django's database sessions, stored under a digest of their key, so that a backup signs nobody in."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.utils import timezone

from tournaments.core.credentials import digest


def _stored_key(session_key: str | None) -> str:
    return digest(session_key or "")[:40]  # The width of Django's column.


class SessionStore(db.SessionStore):
    """Overrides only the synchronous methods: pages run under WSGI, so the others are never called."""

    def load(self) -> dict[str, Any]:
        row = self.model.objects.filter(
            pk=_stored_key(self.session_key), expire_date__gt=timezone.now()
        ).first()
        if row is None:
            self._session_key = None
            return {}
        return self.decode(row.session_data)

    def exists(self, session_key: str) -> bool:
        return super().exists(_stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        row = super().create_model_instance(data)
        row.session_key = _stored_key(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        super().delete(_stored_key(session_key or self.session_key))
