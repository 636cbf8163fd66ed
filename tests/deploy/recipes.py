"""Read what the docs tell a host to type, and what the image sets."""

import re
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
IMAGE = dict(re.findall(r"(\w+)=(\S+)", re.search(r"^ENV (.*)", DOCKERFILE, re.M)[1]))
del IMAGE["PATH"]

OLD_BACKUP = ROOT / "tests/formats/2/backup.jsonl"
BACKUP_NAME = "before-upgrade-7000001-20261230-081500.backup"


def section(page, heading):
    text = (ROOT / "docs" / page).read_text()
    return re.search(rf"^#+ {heading}\n(.*?)(?=^##|\Z)", text, re.M | re.S)[1]


def commands(page, heading):
    """The first block of shell under that heading."""
    return re.search(r"```sh\n(.*?)```", section(page, heading), re.S)[1]


def backup_folder(variables):
    return PurePosixPath(
        variables.get("SEKA_BACKUP_DIR") or f"{variables['SEKA_DATA_DIR']}/backups"
    )


def put_backup(data_dir):
    (data_dir / "backups").mkdir(parents=True, exist_ok=True)
    (data_dir / "backups" / BACKUP_NAME).write_bytes(OLD_BACKUP.read_bytes())
