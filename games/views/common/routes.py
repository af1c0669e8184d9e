"""The parts of an address that several features use."""

from games.models import Deal

GAME = r"(?P<variant>[-\w]+)"
DEAL = rf"{GAME}/(?P<source>{'|'.join(Deal.Source.values)})/(?P<slug>[^/]+)"
NUMBER, SHUFFLE, CUSTOM = ({"source": source} for source in Deal.Source.values)
