"""What `turtlerace serve` runs."""

from django.conf import settings

from turtlerace import wsgi
from turtlerace.server.bridge import Bridge

application = Bridge(wsgi.application, threads=settings.WEB_THREADS)
