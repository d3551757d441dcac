"""[web]: how the web app listens, whom it answers and how much it accepts."""

from dataclasses import dataclass

from readladder.core.hosts import host_of
from readladder.core.settings.declaration import setting


@dataclass(frozen=True)
class WebSettings:
    host: str = setting(
        "127.0.0.1", "The address to listen on. 0.0.0.0 lets the whole local network in."
    )
    port: int = setting(8000, "The port to listen on. 0 takes any free one.", low=0, high=65535)
    host_names: tuple[str, ...] = setting(
        (), "Names under which readers reach the server, besides localhost and IP addresses."
    )
    embed_origins: tuple[str, ...] = setting(
        (),
        'Sites, such as "https://school.example", that may frame the readers\' pages and call the '
        "readers' API.",
    )
    token: str = setting(
        "",
        "The operator's token, of 16 characters or more. Empty: one is made and kept in the data "
        "folder.",
        secret=True,
    )
    read_only: bool = setting(
        False, "Refuse every change and write nothing, as a server on a copy of a build must."
    )
    start_level: int = setting(
        0, "Where the slider starts for a new reader: 1 to 7, or 0 for any level.", low=0, high=7
    )
    files_url: str = setting(
        "",
        "Where readers can open the originals of local files: a file's path below the folder that "
        "was added is joined to this address. {domain} stands for the domain's name.",
    )
    job_niceness: int = setting(
        10, "How far jobs give way to readers, from 0 (not at all) to 19.", low=0, high=19
    )
    max_upload_bytes: int = setting(
        8_000_000,
        "The largest request from the operator, such as a concept list, in bytes. Files that are "
        "added or imported don't count.",
        low=1,
    )
    max_upload_mb: int = setting(
        2000, "The most that the files of one upload may hold together, in megabytes.", low=1
    )
    max_upload_files: int = setting(5000, "The most files in one upload.", low=1)
    max_text_characters: int = setting(
        100_000, "The longest text that a reader can have rated, in characters.", low=1
    )
    max_request_seconds: float = setting(
        120.0, "Seconds before a large request, such as for thousands of hits, is given up.", low=1
    )
    max_connections: int = setting(
        1000, "The most connections at once. Past it, the oldest idle ones are closed.", low=1
    )

    @property
    def own_hosts(self) -> tuple[str, ...]:
        """The server's names, without the capitals, ports and schemes that people write."""
        given = (*self.host_names, self.host)
        hosts = (host_of(name if "://" in name else f"//{name.strip()}") for name in given)
        return tuple(filter(None, hosts))
