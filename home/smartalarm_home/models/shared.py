"""All the shared models of one window."""

from collections.abc import Callable

from smartalarm_home.models.health import HealthModel
from smartalarm_home.models.home import HomeModel
from smartalarm_home.models.settings import SettingsModel


class Models:
    """They change only during `deliver`. `wake` is called from another thread when that is worth doing."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None
        self.home = HomeModel(lambda: self.wake())
        self.health, self.settings = HealthModel(self.home), SettingsModel(self.home)

    def deliver(self) -> None:
        for background in (self.home.background, self.home.live.background, self.settings.background):
            background.deliver()

    def close(self) -> None:
        self.settings.background.close()
        self.home.close()
