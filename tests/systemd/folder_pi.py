"""A folder that stands for a Pi, on which the real scripts run with the system's programs faked."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tools.release.card import FOLDER, seal

SYSTEMD = Path(__file__).parents[2] / "systemd"
STICK = "d10-kiosk-stick@.service"
DO_NOTHING = (
    "chown dtoverlay dtparam findmnt groupadd id modprobe sleep sync udevadm "
    "useradd userdel usermod"
)
FAKES = dict.fromkeys(DO_NOTHING.split(), "") | {
    "apt-get": 'echo "$*" >>$PI/apt.log',
    "dpkg": "echo arm64",
    "dpkg-query": "[[ $3 == *Status* && $4 != newcomer ]] && echo installed",
    "install": 'if [[ $1 == -d ]]; then mkdir -p "${@: -1}"; else touch "${@: -1}"; fi',
    "journalctl": "cat $PI/journal",
    "unzip": 'echo "$2" >>$PI/unzip.log',
    "python3": """case $2 in
        '') echo Python 3.13.5 ;;
        *secrets*) echo 4821 ;;
        venv) mkdir -p $5/bin && ln -s /bin/true $5/bin/python && ln -s /bin/true $5/bin/d10-kiosk
        esac""",
    "systemctl": """case $* in
        restart*) ! grep -q ExecStartPre=/bin/false $PI/etc/systemd/system/d10-kiosk.service ;;
        reboot) touch $PI/rebooted ;;
        *ActiveState*) echo active ;;
        *NRestarts*) cat $PI/restarts ;;
        esac""",
}


class Pi:
    """With `installed`, it already has a kiosk, whose scripts and units come from there."""

    def __init__(self, root, installed=None):
        self.root, self.bootfs = root, root / "boot/firmware"
        self.kit, self.data = self.bootfs / FOLDER, root / "var/lib/d10-kiosk"
        self.units, self.current = root / "etc/systemd/system", root / "opt/d10-kiosk/current"
        folders = "fakes run var/cache usr/local/bin etc/udev/rules.d etc/modules-load.d"
        for folder in (*folders.split(), self.bootfs, self.data, self.units):
            (root / folder).mkdir(parents=True)
        for name, script in FAKES.items():
            (root / "fakes" / name).write_text(f"#!/bin/bash\n{script}\n")
            (root / "fakes" / name).chmod(0o755)
        (root / "journal").touch()
        (root / "restarts").write_text("0")
        (self.bootfs / "config.txt").touch()
        if installed:
            self._install(installed)

    def _install(self, installed):
        (self.bootfs / "d10-kiosk.toml").write_text('[teacher]\npin = "4821"\n')
        old = self.current.with_name("old")
        self.copy_scripts(installed, old)
        (old / "bin").mkdir()
        (old / "bin/python").symlink_to("/bin/true")
        self.current.symlink_to(old)
        shutil.copy(old / STICK, self.units)

    def copy_scripts(self, source, destination):
        """Copy them with the system's folders moved under `root`, and with no need to be root."""
        shutil.copytree(source, destination, dirs_exist_ok=True)
        for script in (destination / path.name for path in source.glob("*.sh")):
            text = re.sub(
                r"/(boot|etc|opt|run|usr/local|var)/", rf"{self.root}\g<0>", script.read_text()
            )
            script.write_text(text.replace("EUID == 0", "1"))

    def copy_kit(self, file, addition):
        self.copy_scripts(SYSTEMD, self.kit / "systemd")
        with (self.kit / "systemd" / file).open("a") as changed:
            print(addition, file=changed)
        for name in ("wheels/a.whl", "pip.whl", "licences/a.txt"):
            (self.kit / name).parent.mkdir(exist_ok=True)
            (self.kit / name).write_text("a\n")
        (self.kit / "made-for").write_text("arm64 Python 3.13\n")
        seal(self.kit)

    def run(self, *command, **options):
        environment = {"PI": self.root, "PATH": f"{self.root}/fakes:{os.environ['PATH']}"}
        return subprocess.run(command, env=environment, text=True, **options)

    def boot(self):
        (self.root / "run/d10-kiosk.reboot").unlink(missing_ok=True)
        return self.run("bash", self.current / "card.sh").returncode

    def note(self, name):
        file = self.bootfs / f"d10-kiosk-{name}.txt"
        return file.read_text() if file.exists() else None
