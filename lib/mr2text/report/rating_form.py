"""The form of a class study. Every click is saved at once."""

from functools import partial
from string import ascii_uppercase
from typing import Any

import ipywidgets as widgets

from mr2text.data import InputError
from mr2text.evaluation.study import MISSING, NATURALNESS, Choice, Study
from mr2text.seams.highlight import as_html

_LABELS = {MISSING: "slots missing", NATURALNESS: "naturalness"}
_Asked = tuple[int, str, str]  # an item, a system and a question


def rating_form(study: Study) -> Any:
    """A widget that asks for a name, and then shows that rater's screens where they left off."""
    return _Form(study).box


class _Form:
    def __init__(self, study: Study) -> None:
        self._study, self._rater = study, ""
        self._screens: list[tuple[int, list[Choice]]] = []
        self._given: dict[_Asked, int] = {}
        self._unsaved: dict[_Asked, str] = {}  # a warning stays until its question is saved
        self._name = widgets.Text(description="Your name")
        self._name.observe(self._close, "value")
        self._name.on_msg(lambda _, sent, __: self._start() if sent["event"] == "submit" else None)
        start = widgets.Button(description="Start", button_style="primary")
        start.on_click(self._start)
        self._screen, self._status = widgets.VBox(), widgets.HTML()
        self.box = widgets.VBox([widgets.HBox([self._name, start]), self._screen, self._status])

    def _close(self, _: object) -> None:
        """Once the name is touched, no click may go to the file of the rater before."""
        self._rater, self._unsaved, self._screen.children = "", {}, []
        self._status.value = "Press Enter or Start."

    def _start(self, _: object = None) -> None:
        try:
            self._screens = self._study.screens(self._name.value)
            answers = self._study.answers_of(self._name.value)
        except (InputError, OSError) as error:
            self._status.value = as_html(str(error))
            return
        self._rater = self._name.value.strip()
        self._given = {answer[1:4]: answer.value for answer in answers}
        self._show(next(iter(self._unfinished()), 0))
        if answers:
            self._status.value += "<br><b>This name has answers. If not yours, type another.</b>"

    def _unfinished(self) -> list[int]:
        given, systems = self._given, self._study.outputs
        return [
            place
            for place, (item, _) in enumerate(self._screens)
            if any((item, system, q) not in given for system in systems for q in _LABELS)
        ]

    def _show(self, place: int, _: object = None) -> None:
        item, choices = self._screens[place]
        rows = [
            widgets.HTML(
                f"<b>Screen {place + 1} of {len(self._screens)}</b> for {as_html(self._rater)}"
                f"<br><code>{as_html(str(self._study.mrs[item]))}</code><br>Count the slots that "
                "each text leaves out. Rank the texts by naturalness: higher is better. "
                "Ties are fine."
            )
        ]
        for number, choice in enumerate(choices):
            letter = ascii_uppercase[number % 26]
            rows.append(widgets.HTML(f"<hr><b>{letter}.</b> {as_html(choice.text)}"))
            for question, label in _LABELS.items():
                buttons = widgets.ToggleButtons(
                    options=list(self._study.scale(item, question)),
                    value=self._given.get((item, choice.systems[0], question)),
                    description=label,
                    style={"button_width": "3em", "description_width": "7em"},
                )
                buttons.observe(partial(self._save, place, choice, question), "value")
                rows.append(buttons)
        moves = {"Previous": place - 1, "Next": place + 1}
        steps = [self._step(label, target) for label, target in moves.items()]
        self._screen.children = [*rows, widgets.HBox(steps)]
        self._report()

    def _step(self, label: str, target: int) -> Any:
        button = widgets.Button(description=label, disabled=not 0 <= target < len(self._screens))
        button.on_click(partial(self._show, target))
        return button

    def _save(self, place: int, choice: Choice, question: str, change: Any) -> None:
        item, _ = self._screens[place]
        asked = [(item, system, question) for system in choice.systems]
        if not self._rater or change["new"] == self._given.get(asked[0]):
            return
        try:
            self._study.save(self._rater, item, choice, question, change["new"])
        except (InputError, OSError) as error:
            self._unsaved[asked[0]] = f"screen {place + 1}, {_LABELS[question]}: {error}"
            change["owner"].value = self._given.get(asked[0])  # a button shows what is stored
        else:
            self._given |= dict.fromkeys(asked, change["new"])
            self._unsaved.pop(asked[0], None)
        self._report()

    def _report(self) -> None:
        done = len(self._screens) - len(self._unfinished())
        where = (
            f"{self._rater}: {done} of {len(self._screens)} screens saved in {self._study.folder}"
        )
        warnings = [f"<b>Not saved:</b> {as_html(each)}<br>" for each in self._unsaved.values()]
        self._status.value = "".join(warnings) + as_html(where)
