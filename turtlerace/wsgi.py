"""Django itself. `turtlerace.asgi` serves it, and adds the streams."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turtlerace.settings")
application = get_wsgi_application()
