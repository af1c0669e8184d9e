"""The forms of the file pages."""

from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy

from games.formats import FormatError, read_hand
from games.formats.boards import Order
from games.formats.decks import CONTEST_NUMBERING, NUMBERINGS, Deck
from games.views.common.uploads import PastedField, TextOrFileForm

LONGEST_TITLE = 80
MOST_TEST_DECKS = 1000


def first_error(form: forms.Form) -> str:
    return str(next(iter(form.errors.values()))[0])


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class DecksForm(TextOrFileForm):
    """The whole decks page. What an earlier page left in it counts only while the text is the same."""

    numbering = forms.ChoiceField(
        choices=[(key, key) for key in NUMBERINGS],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("The numbering can be hdcs or cdhs.")},
    )
    source = forms.CharField(required=False)  # the checksum of the last page's text, and its file's name
    lines = forms.CharField(required=False)  # "across" or "down"
    reading = forms.CharField(required=False)
    marks = forms.CharField(required=False)
    page = forms.CharField(required=False)  # which list, and a number or "wanted"
    wanted = forms.CharField(required=False)
    outputs = forms.Field(required=False, widget=ManyFilesInput)
    output = PastedField(required=False)

    checksum = way = ""

    def clean_numbering(self) -> str:
        return self.cleaned_data["numbering"] or CONTEST_NUMBERING

    def take_input(self) -> None:
        super().take_input()
        self.checksum = checksum_of(self.content)
        checksum, _, name = self.cleaned_data.get("source", "").partition(" ")
        if checksum in ("", self.checksum):
            # A browser does not send a file twice.
            self.file_name, self.way = self.file_name or name, self.cleaned_data.get("lines", "")

    @property
    def reading_key(self) -> str:
        """All that the results depend on."""
        return repr((self.checksum, self.cleaned_data["numbering"], self.way, get_language(), self.file_name))


def checksum_of(text: str) -> str:
    return sha256(text.replace("\r", "\n").encode(errors="replace")).hexdigest()[:32]


class PlayDeckForm(forms.Form):
    cards = PastedField(required=False)
    title = forms.CharField(required=False)
    part = forms.IntegerField(required=False, min_value=1)

    def clean_cards(self) -> Deck:
        try:
            return Deck(number=1, line=1, cards=read_hand(self.cleaned_data["cards"]))
        except FormatError as error:
            raise forms.ValidationError(str(error)) from error


class TestFileForm(forms.Form):
    count = forms.IntegerField(
        min_value=1,
        max_value=MOST_TEST_DECKS,
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"),
            gettext_lazy("A test file has 1 to 1,000 decks."),
        ),
    )


class BoardForm(TextOrFileForm):
    lines = forms.TypedChoiceField(
        choices=[(order.value, order.value) for order in Order],
        coerce=Order,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": gettext_lazy("The lines of a board are columns or rows.")},
    )
    # The file that filled the text box, which a browser does not send twice.
    source = forms.CharField(required=False)


class SolutionForm(TextOrFileForm):
    start = forms.CharField(required=False)

    @property
    def from_here(self) -> bool:
        return self.data.get("start") == "here"


class HandForm(forms.Form):
    """A hand is typed as one `hand`, or picked as one for each card."""

    hand = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    @property
    def typed(self) -> str:
        return " ".join(self["hand"].data or []).strip()

    def clean_hand(self) -> Any:
        try:
            return read_hand(self.typed)
        except FormatError as error:
            raise forms.ValidationError(str(error)) from error
