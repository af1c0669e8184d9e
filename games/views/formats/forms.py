"""The forms of the file pages."""

from typing import Any
from zlib import crc32

from django import forms

from games.formats import FormatError, read_hand
from games.formats.boards import Order
from games.formats.decks import CONTEST_NUMBERING, NUMBERINGS, Deck
from games.formats.move_text import MAX_MOVES
from games.views.common.uploads import LONGEST_IN_BOX, PastedField, TextOrFileForm

LONGEST_TITLE = 80
MOST_TEST_DECKS = 1000
# A game's own moves, then a solution and the automatic moves that it leaves out.
MOST_STEPS = 3 * MAX_MOVES
SUIT_ORDERS = {
    key: ", ".join(cards[ace].suit.word for ace in (1, 14, 27, 40)) for key, cards in NUMBERINGS.items()
}


def first_error(form: forms.Form) -> str:
    return str(next(iter(form.errors.values()))[0])


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class DecksForm(TextOrFileForm):
    """The whole decks page. `reading` holds the results on screen, which the buttons beside them act on."""

    numbering = forms.ChoiceField(
        choices=list(SUIT_ORDERS.items()),
        required=False,
        error_messages={"invalid_choice": f"The numbering can be {' or '.join(NUMBERINGS)}."},
    )
    reading = forms.CharField(required=False)
    page = forms.CharField(required=False)  # which list, and a number or "wanted"
    wanted = forms.CharField(required=False)
    outputs = forms.Field(required=False, widget=ManyFilesInput)
    output = PastedField(required=False)
    source = forms.CharField(required=False)  # the file that filled the text box: see `source_field`

    def clean_numbering(self) -> str:
        return self.cleaned_data["numbering"] or CONTEST_NUMBERING

    @property
    def uses_results(self) -> bool:
        pressed = any(button in self.data for button in ("page", "download", "mark"))
        return pressed and bool(self.data.get("reading"))

    def take_input(self) -> None:
        if not self.uses_results:
            super().take_input()
            checksum, _, name = self.cleaned_data.get("source", "").partition(" ")
            if not self.file_name and checksum == self._checksum():
                self.file_name = name
            return
        pasted = self.cleaned_data["text"]
        self.box = pasted if len(pasted) <= LONGEST_IN_BOX else ""
        self._kept = self.cleaned_data.get("kept", "")

    def source_field(self) -> str:
        """A browser does not send a file twice. The box keeps its name for as long as it holds its text."""
        return self.data.get("source", "") if self.uses_results else f"{self._checksum()} {self.file_name}"

    def _checksum(self) -> str:
        return str(crc32("".join(self.box.split()).encode(errors="replace")))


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
            f"A test file has 1 to {MOST_TEST_DECKS:,} decks.",
        ),
    )


class BoardForm(TextOrFileForm):
    lines = forms.TypedChoiceField(
        choices=[(order.value, order.value) for order in Order],
        coerce=Order,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": "The lines of a board are columns or rows."},
    )
    # The file that filled the text box, which a browser does not send twice.
    source = forms.CharField(required=False)


class SolutionForm(TextOrFileForm):
    start = forms.CharField(required=False)

    @property
    def from_here(self) -> bool:
        return self.data.get("start") == "here"


class StepsForm(forms.Form):
    moves = PastedField(required=False)
    verdict = PastedField(required=False)

    def clean_moves(self) -> str:
        moves: str = self.cleaned_data["moves"]
        if len(moves.split(None, MOST_STEPS)) > MOST_STEPS:
            raise forms.ValidationError(f"A solution can have {MAX_MOVES:,} moves.")
        return moves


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
