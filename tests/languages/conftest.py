import os
import shutil

import pytest

from tests.languages import catalogues, pseudo


@pytest.fixture(scope="session")
def templates():
    """The marked strings of each domain."""
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The gettext programs are not installed.")
    return {domain: catalogues.extracted(domain) for domain in catalogues.SOURCES}


@pytest.fixture(scope="session")
def pseudo_folder(templates, tmp_path_factory):
    return pseudo.compiled(templates, tmp_path_factory.mktemp("locale"))


@pytest.fixture
def with_pseudo(db, settings, pseudo_folder):
    """Offers the pseudo-language."""
    settings.LOCALE_PATHS = [pseudo_folder]
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Псевдо")]
