"""The application, for any WSGI server."""

from .process.startup import wsgi_application

application = wsgi_application()
