"""The case passes every check, and each check catches the mistake that it is for."""

import os

import pytest
import trimesh
from manifold3d import Manifold
from trimesh.creation import box, cone

from tests.programs import need
from tools.case import finger, model
from tools.case.checks import clashes, faults, openings, printing_faults

pytestmark = pytest.mark.slow

RECOMMENDED = model.RECOMMENDED.settings


def faults_of(*meshes):
    return list(printing_faults(trimesh.util.concatenate(meshes).export(file_type="stl")))


def funnel(height):
    return cone(radius=10, height=height).apply_scale([1, 1, -1])


@pytest.mark.parametrize("variant", model.VARIANTS, ids=lambda variant: variant.folder)
def test_each_variant_prints_holds_its_parts_and_keeps_fingers_out(variant):
    need("openscad")
    if variant != model.RECOMMENDED and not os.environ.get("CI"):
        pytest.skip("each takes several seconds, so the others run when CI is set")
    assert faults(model.solids(**variant.settings), model.numbers(**variant.settings)) == []


def test_a_missing_facet_is_found():
    cube = box([10, 10, 10])
    assert faults_of(cube) == []
    assert faults_of(trimesh.Trimesh(cube.vertices, cube.faces[1:])) == ["is not watertight"]


@pytest.mark.parametrize("size", [(181, 10, 1), (10, 181, 1), (1, 1, 181)])
def test_a_solid_too_big_for_a_small_printer_is_found(size):
    assert faults_of(box([min(side, 180) for side in size])) == []
    assert faults_of(box(size)) == ["does not fit a 180 mm printer"]


def test_an_overhang_past_45_degrees_is_found():
    assert faults_of(funnel(10)) == []
    assert faults_of(funnel(9)) == ["needs support at -9 mm"]


def test_a_point_that_starts_in_mid_air_is_found():
    floor = box(bounds=[[0, 0, 0], [10, 10, 1]])
    hanging = funnel(20).apply_translation([0, 0, 25])
    assert faults_of(floor, hanging) == ["is not one piece", "needs support at 5 mm"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"panel": (66, 39.5)}, "cradle meets panel"),
        ({"plug_room": 30}, "gate meets HDMI plug"),
        ({"hdmi_notch": 9}, "gate meets HDMI cable"),
        ({"spacer": 3}, "base meets Pi"),
        ({"keypad": (69, 92)}, "keypad meets clear plastic"),
        ({"keypad_plug": (28, 3)}, "lid meets keypad"),
        ({"button_hole": 26}, "lid meets button 0"),
        ({"button_rim": 32}, "button 0 meets button 1"),
        ({"front": 20}, "base meets lid"),
    ],
)
def test_a_part_that_does_not_fit_the_printed_case_is_found(change, fault):
    need("openscad")
    assert fault in clashes(model.solids(**RECOMMENDED), model.numbers(**RECOMMENDED | change))


def test_the_window_shows_the_picture_even_when_it_is_off_centre():
    need("openscad")
    size = model.numbers(**RECOMMENDED)
    for board, window, picture in zip(size["panel"], size["window"], size["picture"], strict=True):
        assert picture + 3 <= window <= board - 3


HOLLOW_CUBE = Manifold.cube((24, 24, 24), True) - Manifold.cube((20, 20, 20), True)
CUTS = {
    "hole": lambda width: Manifold.cylinder(20, width / 2, width / 2, 48),
    "slot": lambda width: Manifold.cube((16, width, 20)).translate((-8, -width / 2, 0)),
}


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("turn", [(0, 0, 0), (180, 0, 0), (90, 0, 0), (0, 90, 0), (15, 0, 30)])
def test_an_opening_as_wide_as_the_probe_is_found_whichever_way_it_faces(cut, turn):
    def way_in(width):
        return finger.way_in((HOLLOW_CUBE - CUTS[cut](width)).rotate(turn), inside=(0, 0, 0))

    assert way_in(5.6) is not None
    assert way_in(4.7) is None


def test_the_probe_cannot_start_inside_a_wall():
    with pytest.raises(ValueError, match="no room"):
        finger.way_in(HOLLOW_CUBE, inside=(11, 0, 0))


@pytest.mark.parametrize("missing", ["HDMI cable", "clear plastic", "button 3", "door"])
def test_a_finger_gets_in_when_a_part_is_left_out(missing):
    need("openscad")
    numbers = model.numbers(**RECOMMENDED)
    for parts in ("solids", "fillers"):
        numbers[parts] = [part for part in numbers[parts] if part[0] != missing]
    (fault,) = openings(model.solids(**RECOMMENDED), numbers)
    assert fault.startswith("a finger gets in")


def test_a_finger_gets_in_beside_a_thin_cable_in_a_notch_that_is_too_wide():
    need("openscad")
    wide = RECOMMENDED | {"hdmi_notch": 9}
    stls = model.solids(**RECOMMENDED) | {"gate": model.solid("gate", **wide)}
    (fault,) = faults(stls, model.numbers(**wide))
    assert fault.startswith("a finger gets in")
