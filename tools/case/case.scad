// The d10 kiosk's case, in millimetres. Nobody has printed it.
//
// The Pi's plugs are all inside, and only their cables come out. So no hole depends on where a
// socket is, no hole is big enough for a finger, and a pulled cable cannot break a socket.
//
// Each bought part's size names its source. UNCONFIRMED means that no maker's drawing was read for
// it, so measure yours. The checks and the paper sheets read their numbers from this file.

/* [What to make] */
part = "assembled"; // [assembled, base, lid, cradle, gate, door, numbers]
// "full" is a Pi 3, 4 or 5.
pi = "zero"; // [zero, full]
// false leaves out the ten dice buttons, and makes the case smaller.
buttons = true;

/* [Panel: Waveshare 2.42inch OLED Module] */
// This is the board's size, from a copy of Waveshare's specification.
panel = [61.5, 39.5];
// This is the lit area. Its place on the board is UNCONFIRMED, so the window is made bigger.
picture = [55.01, 27.49];
// This covers the glass, the board and a foam pad. UNCONFIRMED
panel_thickness = 6;
// The plug and its wires need this much room behind the board. UNCONFIRMED
panel_plug = 7;

/* [Keypad: Parallax 27899] */
// The size is from Parallax's data sheet, v1.2.
keypad = [69, 76];
// The plug has eight contacts 2.54 apart, on a ribbon that is 20 wide. UNCONFIRMED
keypad_plug = [21, 3];

/* [Dice buttons: Sanwa OBSF-24] */
// The button is sold for this hole. This size and the next three are UNCONFIRMED.
button_hole = 24;
button_rim = 28;
button_depth = 24;
// This is the depth from the lid to where the push-on leads bend.
button_leads = 42;

/* [Cables] */
// The power and USB cables each leave by a notch this wide.
notch = 5;
// An HDMI cable is often thicker.
hdmi_notch = 7;
// The finger check assumes cables as thin as this, since they leave the widest gap. UNCONFIRMED
thinnest_cable = 3;
// The plugs and the cable ties need this much room between the Pi and the back wall.
plug_room = 55;

/* [Case] */
slope = 15;
wall = 2.4;
lid_thickness = 3;
// This gap is added on each side of anything that must slip in.
play = 0.3;
// The air slots are this wide.
vent = 3;
// M3 screws cut their own threads in holes of this size.
pilot = 2.6;
// The Pi's M2.5 screws do the same.
pi_pilot = 2.2;

/* [Hidden] */
$fn = 24;
full = pi == "full";

// A Pi is measured from the corner between its card and its power socket.
// Its holes, its header and the Zero's outline are from Raspberry Pi's HAT and uHAT mechanical
// specifications. The length of 85 is NopSCADlib's.
board = full ? [85, 56] : [65, 30];
pi_holes = [for (x = [3.5, 61.5], y = [3.5, board.y - 3.5]) [x, y]];
// The sockets and the card are from NopSCADlib's Pi 3, 4 and Zero. They and every height are
// UNCONFIRMED.
board_thickness = 1.4;
pi_height = full ? 18 : 5;
card_y = full ? 28 : 16.7;
card_z = full ? -1.5 : board_thickness;
// The sockets stick out this far past the board's end and past its edge.
overhang = full ? [3, 2.5] : [0, 1.5];
// Each plug is [name, middle of its bottom, size]. The sizes are generous guesses. On a full-size
// Pi, the room for the HDMI and USB plugs covers their places on a Pi 3 and on a Pi 4.
plugs = full
    ? [["power", [11, -17.5, -1], [13, 30, 8]], ["HDMI", [32.75, -20, -2], [25.5, 35, 12]],
       ["USB", [110.5, 28, 0.5], [45, 22, 18]]]
    : [["power", [54, -16.5, -1.2], [12, 30, 8]], ["HDMI", [12.4, -19, -3], [22, 35, 12]],
       ["USB", [41.4, -16.5, -1.2], [12, 30, 8]]];

// The lid is measured from the middle of its front edge, on its underside.
lid = [buttons || full ? 176 : 140, 174];
keypad_at = [0, 68];
ribbon_at = [0, keypad_at.y - keypad.y / 2 - 2];
ribbon_slot = keypad_plug + [3, 1];
panel_at = [0, 137];
window = panel - [3, 3];
cover = panel + [20, 10];
cover_thickness = 1;
button_places = buttons ? [for (n = [0:9]) [n < 5 ? -68 : 68, 143 - n % 5 * 30]] : [];
function corners(size, at = [0, 0]) =
    [for (x = [-1, 1], y = [-1, 1]) at + [x * size.x, y * size.y] / 2];
lid_screws = corners(lid - [14, 14], [0, lid.y / 2]);
cradle_screws = corners(panel + [9, 0]);
cradle_height = panel_thickness + panel_plug + wall;

// The base is measured from the middle of its front edge, on the table.
front = buttons ? button_leads + 6 : 28;
depth = lid.y * cos(slope);
spacer = 5;
pi_at = [full ? 53 : 30, depth - wall - plug_room, wall + spacer];
hatch = [28, 26];
hatch_at = [pi_at.x + hatch.x / 2, pi_at.y - card_y];
door_screw = hatch_at + [0, hatch.y / 2 + 5];
buzzer_at = [-38, 28];

// The gate slides down behind a gap in the back wall, and the lid holds it there.
gateway = 62;
gate_at = [pi_at.x - 33, depth - wall - play, wall];
gate = [gateway + 8, front + (gate_at.y - wall) * tan(slope) - wall - play];
// Each notch is [its cable's name, its distance to the right of the gate's middle, its width].
notches = full
    ? [["USB", -21, notch], ["HDMI", 0, hdmi_notch], ["power", 22, notch]]
    : [["power", -21, notch], ["USB", -8.4, notch], ["HDMI", 20.6, hdmi_notch]];
tie_slots = [for (n = notches, side = [-6.3, 6.3]) [gate_at.x + n[1] + side, depth - 13]];

// A frame is a matrix that takes a part from its own measurements to its place in the case.
function frame(at, turn = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]) =
    [for (row = [0:2]) concat(turn[row], at[row])];
tilt = [[1, 0, 0], [0, cos(slope), -sin(slope)], [0, sin(slope), cos(slope)]];
on_table = frame([0, 0, 0]);
on_lid = frame([0, 0, front], tilt);
on_pi = frame(pi_at, [[-1, 0, 0], [0, -1, 0], [0, 0, 1]]);
on_gate = frame(gate_at, [[1, 0, 0], [0, 0, -1], [0, 1, 0]]);
// Each printed solid is drawn as it lies on the printer's bed.
solids = [
    ["base", on_table],
    ["lid", on_lid],
    ["cradle", frame(on_lid * concat(panel_at, -cradle_height, 1), tilt)],
    ["gate", on_gate],
    ["door", frame(concat(hatch_at, -wall))],
];

// An envelope is the room that a bought part needs, as
// [name, frame, "block" or "round", middle of its bottom, size]. A part may have several.
function block(name, frame, at, z, size, height) =
    [name, frame, "block", concat(at, z), concat(size, height)];
function rod(name, frame, at, z, diameter, height) =
    [name, frame, "round", concat(at, z), [diameter, diameter, height]];
function cable(n, at, diameter) = rod(str(n[0], " cable"), on_gate, at, -30, diameter, 45);

clear_plastic = block("clear plastic", on_lid, panel_at, lid_thickness, cover, cover_thickness);
dice_buttons = [
    if (buttons) for (n = [0:9]) let (name = str("button ", n), at = button_places[n]) each [
        rod(name, on_lid, at, lid_thickness, button_rim, 7),
        rod(name, on_lid, at, -button_depth, button_hole, button_depth + lid_thickness),
        rod(name, on_lid, at, -button_leads, 14, button_leads),
    ]
];
envelopes = [
    block("Pi", on_pi, (board + [overhang.x, -overhang.y]) / 2, 0, board + overhang, pi_height),
    // Solder and chips stick out below the board, and jumper wires stand on its header.
    block("Pi", on_pi, [32.5, board.y / 2], -2.5, [51, board.y], 2.5),
    block("Pi", on_pi, [32.5, board.y - 3.5], 0, [52, 12], 30),
    // The card needs room to slide all the way out.
    block("card", on_pi, [-9, card_y], card_z, [18, 11], 1.4),
    for (plug = plugs) [str(plug[0], " plug"), on_pi, "block", plug[1], plug[2]],
    for (n = notches) cable(n, [n[1], n[2] / 2], n[2] - 0.2),
    block("buzzer", on_table, buzzer_at, wall, [16, 26], 14),
    block("panel", on_lid, panel_at, -panel_thickness, panel, panel_thickness),
    // The panel's plug may leave by any edge.
    for (size = [panel + [24, -12], panel + [-12, 10]])
        block("panel", on_lid, panel_at, -panel_thickness - panel_plug, size, panel_plug),
    block("keypad", on_lid, keypad_at, lid_thickness, keypad, 1),
    block("keypad", on_lid, ribbon_at, -20, keypad_plug, 20 + lid_thickness),
    clear_plastic,
    each dice_buttons,
];
// The finger check counts on only these bought parts to fill an opening. It pushes each cable
// into a corner of its notch, which leaves the most room beside it.
fillers = [
    clear_plastic,
    each dice_buttons,
    for (n = notches)
        cable(n, [n[1] - (n[2] - thinnest_cable) / 2, thinnest_cable / 2], thinnest_cable),
];

module at(places) for (place = places) translate(place) children();
module rounded(size, r = 4) offset(r) square(size - [2 * r, 2 * r], center = true);
module outline() translate([0, lid.y / 2]) rounded(lid);
module footprint() scale([1, cos(slope)]) outline();
function from_above(frame, point) = let (p = frame * concat(point, 0, 1)) [p.x, p.y];

module floor_plan() difference() {
    footprint();
    translate(hatch_at) square(hatch, center = true);
    // Cool air comes in under the Pi.
    for (x = [12:8:52]) translate(from_above(on_pi, [x, board.y / 2]))
        square([vent, board.y - 12], center = true);
    // Cable ties go through these slots, to hold the cables, the buzzer and the jumper wires.
    at(concat(tie_slots, corners([20, 0], buzzer_at), corners([14, 0], [20, 36])))
        square([3, 5], center = true);
}

module wall_plan() difference() {
    union() {
        difference() {
            square(500, center = true);
            offset(-wall) footprint();
        }
        // The gate's grooves are cut into this block.
        translate([gate_at.x, depth])
            square([gate.x + 2 * wall, 6 * wall + 4 * play], center = true);
    }
    translate([gate_at.x, depth]) square([gateway, 40], center = true);
    translate([gate_at.x, gate_at.y - wall / 2])
        square([gate.x + 2 * play, wall + 2 * play], center = true);
}

// A post for one of the lid's screws. It tapers into its corner, so it prints without support.
module lid_post(screw) {
    top = on_lid * concat(screw, 0, 1);
    corner = [sign(screw.x) * (lid.x / 2 - 1), screw.y > lid.y / 2 ? depth - 1 : 1];
    hull() {
        translate(top - [0, 0, 10]) linear_extrude(14) square(12, center = true);
        translate(concat(corner, top.z - 30)) cube(0.1, center = true);
    }
}

module boss(height, hole) linear_extrude(height) difference() {
    circle(d = 6);
    circle(d = hole, $fn = 12);
}

module base() difference() {
    union() {
        linear_extrude(wall) floor_plan();
        // The walls and posts are drawn too big, and trimmed to the space under the lid.
        intersection() {
            union() {
                linear_extrude(200) wall_plan();
                for (screw = lid_screws) lid_post(screw);
            }
            hull() {
                linear_extrude(1) footprint();
                multmatrix(on_lid) translate([0, 0, -0.001]) linear_extrude(0.001) outline();
            }
        }
        at([for (hole = pi_holes) from_above(on_pi, hole)]) boss(pi_at.z, pi_pilot);
        translate(door_screw) boss(10, 0);
    }
    multmatrix(on_lid) at(lid_screws) translate([0, 0, -9]) cylinder(d = pilot, h = 10, $fn = 12);
    translate(concat(door_screw, -1)) cylinder(d = pilot, h = 12, $fn = 12);
}

module lid() linear_extrude(lid_thickness) difference() {
    outline();
    translate(panel_at) {
        square(window, center = true);
        at(cradle_screws) circle(d = 3 + 2 * play);
    }
    translate(ribbon_at) square(ribbon_slot, center = true);
    at(button_places) circle(d = button_hole + play, $fn = 64);
    at(lid_screws) circle(d = 3 + 2 * play);
}

// The cradle holds the panel by its corners, so the places of the board's own holes do not matter.
module cradle() {
    module posts() difference() {
        at(corners(panel + [4, 0])) square([12, 8], center = true);
        at(cradle_screws) circle(d = pilot, $fn = 12);
    }
    linear_extrude(wall) difference() {
        square(panel + [16, 8], center = true);
        square(panel - [8, 8], center = true);
    }
    linear_extrude(cradle_height - panel_thickness) posts();
    linear_extrude(cradle_height) difference() {
        posts();
        offset(delta = play) square(panel, center = true);
    }
}

module gate() linear_extrude(wall) difference() {
    translate([-gate.x / 2, 0]) square(gate);
    for (n = notches) translate([n[1], n[2] / 2]) {
        circle(d = n[2]);
        translate([0, -n[2] / 2]) square(n[2], center = true);
    }
    // Warm air leaves by these slots.
    for (x = [-24:8:24]) translate([x, gate.y - 20]) square([vent, 26], center = true);
}

// The door covers the hatch under the card. Its raised middle stops it turning on its one screw.
module door() {
    linear_extrude(wall) difference() {
        translate([0, 3]) rounded(hatch + [6, 14], 2);
        translate(door_screw - hatch_at) circle(d = 3 + 2 * play);
    }
    linear_extrude(2 * wall) offset(delta = -play) square(hatch, center = true);
}

module solid(name) {
    if (name == "base") base();
    if (name == "lid") lid();
    if (name == "cradle") cradle();
    if (name == "gate") gate();
    if (name == "door") door();
}

if (part == "assembled") for (s = solids) multmatrix(s[1]) render() solid(s[0]);
else if (part == "numbers") echo([
    ["solids", solids], ["envelopes", envelopes], ["fillers", fillers],
    ["inside", [0, depth / 3, front / 2]], ["height", front + depth * tan(slope)],
    ["lid", lid], ["lid_screws", lid_screws],
    ["keypad", keypad], ["keypad_at", keypad_at], ["ribbon_at", ribbon_at],
    ["ribbon_slot", ribbon_slot], ["panel", panel], ["panel_at", panel_at], ["picture", picture],
    ["window", window], ["cover", cover], ["cradle_screws", cradle_screws],
    ["button_places", button_places], ["button_hole", button_hole],
    ["board", board], ["pi_holes", pi_holes], ["plugs", plugs], ["plug_room", plug_room],
    ["spacer", spacer], ["card_y", card_y], ["notches", notches],
]);
else solid(part);
