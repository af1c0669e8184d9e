"""Text that is pasted into a form or uploaded with it: see files/_text_or_file.html."""

from dataclasses import dataclass
from functools import cached_property

from django.core import signing
from django.http import HttpRequest

from games.formats import FormatError, decode
from games.formats.text import MAX_BYTES, check_size

# A file this short is put in the text box, where its faults can be mended. A browser is slow with more.
LONGEST_IN_BOX = 100_000
_SALT = "cardsite.upload"


@dataclass
class Sent:
    """What a form sent, and why it was refused, if it was."""

    text: str = ""
    box: str = ""  # for the form to show again
    file_name: str = ""
    cause: str = ""
    status: int = 200
    most_bytes = MAX_BYTES

    def refuse(self, cause: object, status: int = 400) -> None:
        self.cause, self.status = str(cause), status

    @cached_property
    def kept(self) -> str:
        """A file too long for the box goes back in a hidden field, so that the server stores nothing."""
        if self.text == self.box:
            return ""
        return signing.dumps([self.file_name, self.text], salt=_SALT, compress=True)


def sent_with(request: HttpRequest) -> Sent:
    """A chosen file, or else the pasted text, or else the file that the last page kept."""
    # Browsers send each line end as two characters, which must not count against the limit.
    pasted = request.POST.get("text", "").replace("\r\n", "\n")
    sent, upload, kept = Sent(pasted, pasted), request.FILES.get("file"), request.POST.get("kept")
    if upload:
        sent.file_name = upload.name or ""
    try:
        check_size((upload.size or 0) if upload else len(pasted))
    except FormatError as error:
        sent.refuse(error, 413)
        return sent
    if upload:
        _read_file(sent, upload.read())
    elif kept and not pasted.strip():
        _read_kept(sent, kept)
    elif not pasted.strip():
        sent.refuse("Choose a file, or paste its text.")
    return sent


def _read_file(sent: Sent, data: bytes) -> None:
    try:
        text = decode(data)
    except FormatError as error:
        sent.refuse(error)
        return
    if not text.strip():
        sent.refuse("The file is empty. Choose another, or paste its text.")
        return
    # A text box would change these, and with them the numbers of the lines.
    sent.text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\0", "")
    sent.box = sent.text if len(sent.text) <= LONGEST_IN_BOX else ""


def _read_kept(sent: Sent, kept: str) -> None:
    try:
        sent.file_name, sent.text = signing.loads(kept, salt=_SALT)
        sent.kept = kept
    except signing.BadSignature:
        sent.refuse("The page has lost its copy of your file. Choose the file again.")
