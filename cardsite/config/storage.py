"""How static files are named and stored."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names once `collectstatic` has run; plain ones before, so that `runserver` needs no set-up."""

    # Django's own support for modules trips over the comments in other packages' scripts.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", ((r'(?P<matched>(?<=from |port )"(?P<url>\.\.?/[\w/-]+\.js)")', '"%(url)s"'),)),
    )
    # Each pass settles one more level of the modules' imports.
    max_post_process_passes = 15

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name
