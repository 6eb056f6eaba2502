"""Choosing a file or a folder."""

from collections.abc import Callable, Iterator
from pathlib import Path

from smartalarm_home.models import folders
from smartalarm_home.pages.choice_page import ChoicePage
from smartalarm_home.pages.page import CONFIRM, Control, Pages
from smartalarmd.protocol import BadInput


class FilePage(ChoicePage):
    """Pressing a folder opens it, and pressing a file chooses it. `accept` may raise BadInput."""

    def __init__(
        self, pages: Pages, sought: folders.Sought, chosen: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(pages, sought.heading, lambda name: self._press(self._folder / name))
        self._accept_path, self._sought, self._folder = accept, sought, folders.first_folder(chosen, sought)
        self._press(self._folder)

    def other_controls(self) -> Iterator[Control]:
        yield Control(
            "up", CONFIRM.moved(-292, 0), "↑ Up one folder", lambda: self._press(self._folder.parent)
        )
        yield self.confirm("Use this folder", lambda: self._choose(self._folder))

    def _press(self, path: Path) -> None:
        if not path.is_dir():
            self._choose(path)
            return
        try:
            names = folders.entries(path, self._sought)
        except BadInput as error:
            self.home.say_refusal(error)
            return
        self._folder, self.place = path, str(path) if len(str(path)) <= 70 else "…" + str(path)[-70:]
        self.home.say("")
        self.offer({name: f"{name[:-1]}  →" if name.endswith("/") else name for name in names})

    def _choose(self, path: Path) -> None:
        try:
            self._accept_path(str(path))
        except BadInput as error:
            self.home.say_refusal(error)
        else:
            self.close()
