"""[workers]: the processes that work on pages."""

from dataclasses import dataclass

from readladder.core.settings.declaration import setting


@dataclass(frozen=True)
class WorkerSettings:
    processes: int = setting(
        0, "Processes that read, index and rate pages; 0 is one a core.", low=0
    )
    task_seconds: float = setting(
        600.0, "Seconds before a task, such as reading one file, is given up.", low=1
    )
    scheduler: str = setting(
        "",
        'The address of a Dask scheduler, such as "tcp://10.0.0.5:8786". Its workers then take '
        "the place of these processes.",
    )
    scheduler_seconds: float = setting(
        30.0, "Seconds to wait for a scheduler that doesn't answer, or has no worker.", low=0.1
    )
