import pytest

from tests.hosting.services import Postgres, Redis
from tests.server import Site


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes sites that are yet to start, each with a data directory of its own, and kills them afterwards."""
    sites = []

    def new_site(*arguments, worker=False, **environment):
        arguments += () if worker else ("--no-worker",)
        sites.append(Site(tmp_path_factory.mktemp("node"), *arguments, **environment))
        return sites[-1]

    yield new_site
    for site in sites:
        if hasattr(site, "process"):
            site.kill()


@pytest.fixture
def postgres():
    with Postgres(fsync=False) as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def cluster(postgres, redis):
    """The environment that the nodes of one site share."""
    key = "shared by every node, and long enough to pass Django's own check"
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "CARDSITE_SECRET_KEY": key}
