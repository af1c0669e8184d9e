"""Text that is pasted into a form or uploaded with it: see formats/_text_or_file.html."""

import zlib
from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from games.engine.words import together
from games.formats import FormatError, decode
from games.formats.text import MAX_BYTES, TOO_LONG, check_size

# A text this short is put in the text box, where its faults can be mended. A browser is slow with more.
LONGEST_IN_BOX = 100_000
TOO_LARGE = 413
MOST_OUTPUTS = 99
_SALT = "cardsite.upload"


def too_many_outputs() -> str:
    words = _("Mark up to {most} outputs at a time, of {size} MB in all.")
    return words.format(most=MOST_OUTPUTS, size=MAX_BYTES >> 20)


def sealed(data: bytes, purpose: str) -> str:
    """Data for a hidden field, so that the server stores nothing. It is packed for speed."""
    return signing.Signer(salt=f"{_SALT}.{purpose}").sign(b64encode(zlib.compress(data, 1)).decode())


def unsealed(field: str, purpose: str) -> bytes:
    """Raises ValidationError."""
    try:
        return zlib.decompress(b64decode(signing.Signer(salt=f"{_SALT}.{purpose}").unsign(field)))
    except signing.BadSignature as error:
        raise forms.ValidationError(
            _("The page has lost its copy of your file. Choose the file again.")
        ) from error


class PastedField(forms.Field):
    """Text just as it was typed. The readers explain what is wrong with it."""

    def to_python(self, value: Any) -> str:
        # Browsers send each line end as two characters, which must not count against the limit.
        return str(value or "").replace("\r\n", "\n")


class TextOrFileForm(forms.Form):
    """A chosen file, or else the pasted text, or else the long text that the last page kept."""

    text = PastedField(required=False)
    file = forms.FileField(required=False, allow_empty_file=True)
    kept = forms.CharField(required=False)

    most_bytes, too_large = MAX_BYTES, TOO_LONG
    # Set by validation.
    content = ""  # the text to read
    box = ""  # for the form to show again
    file_name = ""
    _kept = ""

    def clean(self) -> dict[str, Any]:
        self.take_input()
        return self.cleaned_data

    def take_input(self) -> None:
        pasted, upload = self.cleaned_data["text"], self.cleaned_data.get("file")
        self.box = pasted if len(pasted) <= LONGEST_IN_BOX else ""
        self.file_name = upload.name if upload else ""
        try:
            check_size(upload.size if upload else len(pasted))
        except FormatError as error:
            raise forms.ValidationError(str(error), code=str(TOO_LARGE)) from error
        if upload:
            self.content = _text_of(upload)
        elif pasted.strip():
            self.content = pasted
        elif kept := self.cleaned_data.get("kept"):
            self.file_name, _mark, self.content = unsealed(kept, "text").decode().partition("\0")
            self._kept = kept
        else:
            raise forms.ValidationError(_("Choose a file, or paste its text."))
        self.box = self.content if len(self.content) <= LONGEST_IN_BOX else ""

    def kept_text(self) -> str:
        """The hidden field for a text too long for the box."""
        if self._kept or self.content in ("", self.box):
            return self._kept
        return sealed(f"{self.file_name}\0{self.content}".encode(errors="replace"), "text")

    def refuse(self, cause: object, status: int = 400) -> None:
        self.add_error(None, forms.ValidationError(str(cause), code=str(status)))

    @property
    def cause(self) -> str:
        """Why the form was refused, if it was."""
        return str(together(message for messages in self.errors.values() for message in messages))

    @property
    def status(self) -> int:
        codes = [error.code or "" for errors in self.errors.as_data().values() for error in errors]
        return max((int(code) if code.isdigit() else 400 for code in codes), default=200)


def _text_of(upload: "UploadedFile[bytes]") -> str:
    try:
        text = decode(upload.read())
    except FormatError as error:
        raise forms.ValidationError(str(error)) from error
    if not text.strip():
        raise forms.ValidationError(_("The file is empty. Choose another, or paste its text."))
    # A text box would change these, and with them the numbers of the lines.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\0", "")
