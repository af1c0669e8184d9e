"""The application, for any WSGI server."""

from django.core.wsgi import get_wsgi_application

from .process.startup import start_django

start_django()
application = get_wsgi_application()
