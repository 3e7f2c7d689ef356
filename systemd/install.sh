#!/bin/bash
# Installs, upgrades or removes the d10 kiosk on Raspberry Pi OS.
#
# It is safe to repeat, even after a power cut. Each version is built in a venv of
# its own, and the one before is deleted only when the new one has started. Settings
# and history are never overwritten or removed.
#
# In a copy of the project it fetches what it needs. In a card kit it uses only
# the files that the kit lists.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$(readlink -f "$0")")" && pwd)
# shellcheck source=systemd/shared.sh
source "$here/shared.sh"
command=/usr/local/bin/$name
units=/etc/systemd/system
modules=/etc/modules-load.d/$name.conf
kit=''
[[ ! -e $here/../SHA256SUMS ]] || kit=$(dirname "$here")

changes=()
changed() { changes+=("$1"); }
# card.sh supplies a progress function that draws on the panel. Without it, nothing is drawn.
declare -F progress >/dev/null || progress() { :; }

edit_boot_config() {
    bash "$here/boot-config.sh" "$1" $boot_config "${3-}" >"$scratch/config.txt"
    if update_file "$scratch/config.txt" $boot_config; then
        changed "$2"
        touch $reboot_owed
    fi
}

install_packages() {
    local wanted package missing=() apt=(apt-get -o DPkg::Lock::Timeout=300)
    mapfile -t wanted < <(grep -v '^#' "$here/apt-packages.txt")
    # PyPI has no 32-bit msgspec, so pip may have to compile it.
    [[ $(dpkg --print-architecture) != armhf ]] || wanted+=(gcc libc6-dev python3-dev)
    for package in "${wanted[@]}"; do
        [[ -n $kit && $package == python3-* ]] ||
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if [[ -n $kit ]]; then
        # The system's own sources and lists are left as they are.
        mkdir -p "$scratch/lists/partial"
        echo "deb [trusted=yes] file:${kit// /%20}/debs ./" >"$scratch/kit.list"
        apt+=(-q -o "Dir::Etc::SourceList=$scratch/kit.list" -o Dir::Etc::SourceParts=-
            -o "Dir::State::Lists=$scratch/lists" -o APT::Sandbox::User=root)
    fi
    # One unreachable source need not matter, so only a failure of the install itself counts.
    "${apt[@]}" update || true
    # This line and --fix-broken finish any installation that a power cut interrupted.
    dpkg --configure --pending || true
    if "${apt[@]}" install -y --fix-broken --no-remove --no-install-recommends "${missing[@]}"; then
        changed "installed ${missing[*]}"
    elif [[ -n $kit ]]; then
        # The system may be newer than the kit's packages. The game itself needs only the wheels.
        echo "Left out: ${missing[*]}"
    else
        fail "apt could not install ${missing[*]}. Check the network and the date, then try again."
    fi
}

works() { "$1/bin/python" -Ic 'import kiosk.cli' && [[ -x $1/bin/$name ]]; }

# pip leaves files in the folder that it builds in, so it is given a copy of the source.
copy_source() {
    mkdir "$scratch/source"
    if [[ -n $kit ]]; then
        cut -c 67- "$kit/SHA256SUMS" | grep -v ^debs/ | tar -C "$kit" -c --files-from -
    else
        tar -C "$here/.." -c --exclude=./{'.*',tests,build,dist,venv,'*.egg-info'} \
            --exclude=__pycache__ .
    fi | tar -C "$scratch/source" -x
}

fill_venv() {
    local source=$scratch/source
    local options=(install --quiet --prefer-binary --no-cache-dir --disable-pip-version-check)
    # The system's packages bring lgpio, and pip itself when there is no kit.
    python3 -m venv --system-site-packages --without-pip "$version" || return
    if [[ -n $kit ]]; then
        "$version/bin/python" -I "$source/pip.whl/pip" --isolated "${options[@]}" --no-index \
            --ignore-installed --no-warn-conflicts "$source"/wheels/*.whl || return
        [[ ! -e $source/$name.html ]] || cp "$source/$name.html" "$version/" || return
    else
        "$version/bin/python" -Im pip "${options[@]}" "$source" || return
    fi
    cp "$source"/systemd/* "$version/"
}

# Sets $version to a working venv of this source, named after its contents.
build_version() {
    copy_source
    version=$prefix/$(cd "$scratch/source" && {
        python3 --version
        find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12)
    if [[ $version == "$previous" ]] && works "$version" 2>/dev/null; then
        return
    fi

    echo "Building $version. On a small Pi this takes some minutes."
    rm -rf "$version"
    if ! { fill_venv && works "$version"; }; then
        rm -rf "$version"
        fail "this version could not be built; see above.${previous:+ The installed one is untouched.}"
    fi
    # Without this, a power cut could leave the link to the current version pointing at empty files.
    sync
    changed "built the program in $version"
    built=yes
}

create_user() {
    local group
    if ! id $name &>/dev/null; then
        groupadd --system --force $name
        useradd --system --gid $name --home-dir $data --shell /usr/sbin/nologin $name
        changed "created the user $name"
    fi
    for group in gpio i2c spi dialout audio video; do
        if [[ " $(id -nG $name) " != *" $group "* ]]; then
            groupadd --system --force $group
            usermod --append --groups $group $name
            changed "added $name to the group $group"
        fi
    done
}

create_settings() {
    [[ ! -e $settings ]] || return 0
    pin=$(python3 -c 'import secrets; print(f"{secrets.randbelow(10_000):04}")')
    sed "s/^pin = \"\"/pin = \"$pin\"/" "$here/$name.toml" >"$scratch/settings"
    [[ ${found_interface-} != spi ]] || # card.sh has looked for the panel.
        sed -i 's/^#interface = .*/interface = "spi"/' "$scratch/settings"
    # A Pi that is used for other things may have given some of the dice buttons' pins away.
    if grep -qE '^\s*(dtparam=(\S*,)?spi=on|dtoverlay=w1-gpio)' $boot_config; then
        sed -i 's/^#pins = .*/pins = []/' "$scratch/settings"
        changed "left the dice buttons out of the settings, because SPI or 1-Wire has their pins"
    fi
    update_file "$scratch/settings" $settings
    changed "created the settings file $settings"
}

# Prints the path at which each of a version's units and udev rules is installed.
system_files() {
    find "$1/" -maxdepth 1 \( -name '*.service' -o -name '*.socket' \) -printf "$units/%f\n" \
        -o -name '*.rules' -printf '/etc/udev/rules.d/%f\n'
}

remove_system_file() {
    if [[ $1 == *.socket ]]; then
        systemctl stop "${1##*/}" 2>/dev/null || true
    fi
    rm -f "$1" "$units/multi-user.target.wants/${1##*/}"
}

is_running() {
    local path
    for path in $(system_files "$1"); do
        cmp -s "$1/${path##*/}" "$path" || return 1
    done
    [[ -x $command ]] && systemctl is-active --quiet $name &&
        systemctl is-enabled --quiet $name && systemctl is-enabled --quiet $name-card
}

switch_to() {
    local path
    if [[ -e $prefix/current ]]; then
        for path in $(system_files $prefix/current); do
            [[ -e $1/${path##*/} ]] || remove_system_file "$path"
        done
    fi
    ln -sfn "$1" $prefix/current
    ln -sfn $prefix/current/bin/$name $command
    for path in $(system_files "$1"); do
        update_file "$1/${path##*/}" "$path" || true
    done
    systemctl daemon-reload
    # The spare console exists already, so the rule that hands it to the mirror is run again.
    udevadm control --reload || true
    udevadm trigger --settle /sys/class/tty/tty12 || true
    systemctl enable --quiet $name $name-card
    # This returns only when the kiosk says that it is ready, or has failed.
    systemctl restart $name
}

start_version() {
    if [[ -z $built ]] && is_running "$version" && [[ ! -L $prefix/previous ]]; then
        return
    fi
    # After a power cut, current may name a version that has never started.
    [[ -z $previous ]] || ln -sfn "$previous" $prefix/previous
    sync
    if ! switch_to "$version"; then
        journalctl --unit $name --lines 20 --no-pager >&2 || true
        [[ -n $previous && $previous != "$version" ]] ||
            fail "the kiosk is installed but did not start. Reboot, then run: sudo $name doctor"
        switch_to "$previous" || true
        rm -rf "$version" $prefix/previous
        fail "this version did not start, so the one before is back in place."
    fi
    rm -f $prefix/previous
    find $prefix -mindepth 1 -maxdepth 1 -type d ! -path "$version" -exec rm -rf {} +
    changed "started $name.service, which also starts at every boot"
}

install_kiosk() {
    [[ -f $boot_config ]] ||
        fail "there is no $boot_config. This needs Raspberry Pi OS Bookworm or later; elsewhere, use: $name sim"
    [[ $(findmnt --noheadings --output FSTYPE /) != overlay ]] ||
        fail "the read-only overlay is on, so the next boot would undo this. Turn it off in raspi-config."
    previous=$(readlink -e $prefix/previous || readlink -e $prefix/current || true)
    progress packages
    install_packages
    progress program
    build_version
    progress starting
    create_user
    create_settings
    if [[ -z $previous && -z $(ls -A $data 2>/dev/null) ]]; then
        ask_for_set_up
        changed "asked for the set-up, which will run on the kiosk's screen"
    fi
    edit_boot_config add "set up the panel's bus and strict_gpiod in $boot_config" \
        "$(wanted_interface "$version/bin/python")"
    echo i2c-dev >"$scratch/modules"
    if update_file "$scratch/modules" $modules; then
        changed "set i2c-dev to load at boot in $modules"
    fi
    start_version
}

uninstall_kiosk() {
    local path
    [[ ! -e $units/$name.service ]] || systemctl disable --quiet --now $name
    for path in $(system_files "$here" && system_files $prefix/current 2>/dev/null); do
        if [[ -e $path ]]; then
            remove_system_file "$path"
            changed "removed $path"
        fi
    done
    for path in $command $prefix $modules; do
        if [[ -e $path || -L $path ]]; then
            rm -rf "$path"
            changed "removed $path"
        fi
    done
    systemctl daemon-reload
    if id $name &>/dev/null; then
        # The next new user may get the same number. systemd hands the folder back on a reinstall.
        [[ ! -d $data ]] || chown -R root:root $data
        userdel $name
        changed "removed the user $name"
    fi
    [[ ! -f $boot_config ]] || edit_boot_config remove "took the kiosk's lines out of $boot_config"
    echo "Kept: the settings in $settings, the history in $data, and the apt packages."
}

# Prints what was done. It runs after a failure too, because the PIN may already have been made.
finish() {
    local status=$?
    rm -rf "$scratch"
    sync
    if ((${#changes[@]})); then
        printf '\nChanged:\n'
        printf '  - %s\n' "${changes[@]}"
    elif ((status == 0)); then
        echo "Nothing needed changing."
    fi
    [[ -z $pin ]] || echo "The teacher's PIN is $pin. It is also in $settings."
    if [[ -n $pin && -z $kit ]]; then
        echo "On a monitor with no desktop, the game covers the login prompt. Alt+F2 gives another."
        echo "To take the kiosk off this card: sudo $0 --uninstall"
    fi
    if [[ -e $reboot_owed && -n $may_reboot ]] && ((status == 0)); then
        echo "Rebooting to finish."
        systemctl reboot
    elif [[ -e $reboot_owed ]]; then
        echo "Reboot to finish: sudo reboot"
    elif ((status == 0)); then
        echo "No reboot is needed."
    fi
}

usage="usage: sudo $0 [--reboot | --uninstall]
--reboot also restarts the Pi, if the installation needs that."
may_reboot=''
case "$*" in
'') job=install_kiosk ;;
--reboot) job=install_kiosk may_reboot=yes ;;
--uninstall) job=uninstall_kiosk ;;
-h | --help) echo "$usage" && exit ;;
*) fail "$usage" ;;
esac
((EUID == 0)) || fail "this needs root: sudo $0 $*"
[[ $here != "$prefix"/* ]] || fail "this script empties $prefix, so move the project out of there first."

exec 9>/run/$name.install
flock --nonblock 9 || fail "another install.sh is running."
built='' pin=''
# The scratch folder is not in /tmp, which Trixie keeps in a Zero's scarce memory. Its name is
# fixed, so that the next run clears whatever a power cut left behind.
scratch=/var/cache/$name-install
rm -rf $scratch
mkdir -m 700 $scratch
export TMPDIR=$scratch DEBIAN_FRONTEND=noninteractive
trap finish EXIT
$job
