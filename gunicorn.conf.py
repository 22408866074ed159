"""Give `gunicorn app:app` the same settings as `pastejudge serve`."""

from pastejudge.server import SETTINGS

globals().update(SETTINGS)
