# shellcheck shell=bash disable=SC2154
# Leaves the fault log on bootfs when the kiosk cannot explain itself on its screen.
#
# A card with no user has no login, so this file is the builder's only clue. card.sh writes it,
# because the game may not write to bootfs. That happens at most once in a boot, to spare the card.

fault_log=$bootfs/$name-faults.txt

kiosk_status() { systemctl show --value --property "$1" "$name"; }
kiosk_journal() { journalctl --boot --unit "$name" --output cat --no-pager "$@"; }

# Waits until the kiosk has either started and tried its panel, or failed.
wait_for_the_kiosk() {
    local _
    for _ in {1..60}; do
        [[ $(kiosk_status ActiveState) != active && $(kiosk_status NRestarts) == 0 ]] || break
        sleep 2
    done
    sleep 5
}

# Prints what is wrong and what to do about it, or nothing if all is well.
trouble() {
    if [[ $(kiosk_status ActiveState) != active || $(kiosk_status NRestarts) != 0 ]]; then
        echo "The d10 kiosk could not start."
        echo "Start the Pi once more. If this file is still here, make a new card."
        return
    elif [[ $(kiosk_journal) == *"Screen not answering"* ]]; then
        echo "The d10 kiosk started, but its screen did not answer."
    elif [[ -e $data/set-up-wanted ]]; then
        # An SPI panel never answers, so an unfinished set-up is the only sign of a missing one.
        echo "The d10 kiosk started, but its set-up had not been finished."
        echo "If you could see the set-up on the screen, nothing is wrong. If not, read on."
    else
        return 0
    fi
    echo "Unplug the power, and check each of the panel's wires."
    echo "Then open $name.toml on this drive, and find [display]."
    if [[ $(bash "$here/boot-config.sh" interface "$boot_config") == spi ]]; then
        echo 'The kiosk is set for a panel with seven wires. If yours has four, write interface = "i2c" there.'
    else
        echo 'The kiosk is set for a panel with four wires. If yours has seven, write interface = "spi" there.'
    fi
}

leave_the_fault_log() {
    local advice draft=/run/$name-faults.txt
    wait_for_the_kiosk
    advice=$(trouble)
    if [[ -z $advice ]]; then
        rm -f "$fault_log"
        return
    fi
    {
        printf '%s\n\n' "$advice" "The rest is for whoever helps you."
        echo "The last time that the Pi started:"
        kiosk_journal --lines 40 || true
        printf '\nThe fault log:\n'
        # The game owns this file, so root does not follow a link that stands in its place.
        dd if="$data/faults.txt" iflag=nofollow,nonblock bs=64K count=1 2>/dev/null || true
    } | sed 's/$/\r/' >"$draft"
    update_file "$draft" "$fault_log" || true
}
