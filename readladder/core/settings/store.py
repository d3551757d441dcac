"""[store]: what a domain keeps."""

from dataclasses import dataclass

from readladder.core.settings.declaration import setting


@dataclass(frozen=True)
class StoreSettings:
    keep_retired_days: int = setting(
        90, "How long pages that were retired or replaced can be brought back, in days.", low=1
    )
