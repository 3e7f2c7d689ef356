// The recommended case as the guides show it. pictures.py renders each view, and exports the
// printed solids into the folder `stls` first.

include <case.scad>

view = "closed"; // [closed, exploded, inside]
stls = ".";
// These are the camera's angles, which the names are turned to face.
angles = [0, 0, 0];

FONT = "Liberation Sans:style=Bold";
COLOURS = [
    ["base", "#6f9fd0"], ["lid", "wheat"], ["cradle", "#f0a040"], ["gate", "#f0a040"],
    ["door", "#f0a040"], ["Pi", "#2e9e4f"], ["clear plastic", "#bfe6ff80"],
];
function named(name, list) = [for (entry = list) if (entry[0] == name) entry];
function colour(name) = concat(named(name, COLOURS), [[name, "#333"]])[0][1];

module printed(name) color(colour(name)) multmatrix(named(name, solids)[0][1])
    import(str(stls, "/", name, ".stl"));

// Draws the first envelope of a bought part, which is the part itself without the room around it.
module bought(name, height) let (e = named(name, envelopes)[0])
    color(colour(name)) multmatrix(e[1]) translate(e[3])
        if (e[2] == "round") cylinder(d = min(e[4].x, 5), h = e[4].z);
        else linear_extrude(is_undef(height) ? e[4].z : height)
            square([e[4].x, e[4].y], center = true);

module lettering(words, size, align = "center") linear_extrude(0.2)
    text(words, size, FONT, halign = align, valign = "center");

module the_pi() {
    bought("Pi", board_thickness);
    multmatrix(on_pi) {
        color("#333") translate([7, board.y - 6, 0]) cube([51, 5, 4]);
        color("gold") for (x = [0:19], y = [0, 1])
            translate([8 + 2.54 * x, board.y - 5.2 + 2.54 * y, 0]) cube([0.8, 0.8, 10]);
        color("silver") for (plug = plugs) translate([plug[1].x - 4, -1.5, 1]) cube([8, 6, 3]);
        color("#c22") translate([-3, card_y - 5.5, card_z]) cube([15, 11, 1.2]);
        color("silver") at(pi_holes) cylinder(d = 4.5, h = 3);
    }
}

module the_keypad() {
    bought("keypad");
    multmatrix(on_lid) translate(concat(keypad_at, lid_thickness + 1)) for (n = [0:15])
        translate([n % 4 - 1.5, 1.5 - floor(n / 4)] * 16) {
            color("royalblue") linear_extrude(0.2) rounded([13, 13], 2);
            color("white") translate([0, 0, 0.2]) lettering("123A456B789C*0#D"[n], 6);
        }
}

module the_buttons() multmatrix(on_lid) for (n = [0:9])
    translate(concat(button_places[n], lid_thickness)) {
        color("#b3261e") cylinder(d = button_rim, h = 3, $fn = 64);
        color("#ff5a45") cylinder(d = button_rim - 7, h = 7, $fn = 64);
        color("#333") translate([0, 0, -button_depth]) cylinder(d = button_hole, h = button_depth);
    }

// These digits are printed on the faceplate, beside the buttons.
module the_digits() multmatrix(on_lid) for (n = [0:9]) let (at = button_places[n])
    color("black") translate([at.x - 21 * sign(at.x), at.y, lid_thickness]) lettering(str(n), 9);

module the_panel() {
    bought("panel");
    multmatrix(on_lid) translate(panel_at) color("white") lettering("TOO HIGH", 7);
}

// Names the part at a point. The name faces the camera, at the end of a level line of this length.
module name(words, point, length) color("black") translate(point) rotate(angles)
    translate([0, 0, 150]) {
        translate([min(length, 0), -0.3]) cube([abs(length), 0.6, 0.1]);
        cylinder(d = 2.5, h = 0.1);
        translate([length + 2 * sign(length), 0])
            lettering(words, view == "exploded" ? 8 : 5, length < 0 ? "right" : "left");
    }

function lid_point(at) = on_lid * concat(at, 0, 1);

module closed() {
    for (s = solids) printed(s[0]);
    the_panel();
    the_keypad();
    the_buttons();
    the_digits();
}

module exploded() {
    // Draws a part moved out of its place, with its name.
    module apart(by, words, point, length) translate(by) {
        children();
        name(words, point, length);
    }
    apart([0, 0, 290], "clear plastic", lid_point(panel_at + [30, 15]), 55) bought("clear plastic");
    apart([0, 0, 222], "keypad", lid_point(keypad_at - [33, 32]), -70) the_keypad();
    apart([0, 0, 218], "dice buttons", lid_point(button_places[1]), -40) the_buttons();
    apart([0, 0, 215], "lid.stl", lid_point([40, 15]), 65) printed("lid");
    apart([0, 0, 92], "panel", lid_point(panel_at - [29, 15]), -75) the_panel();
    apart([0, 0, 70], "cradle.stl", lid_point(panel_at - [36, 20]) - [0, 0, 12], -60)
        printed("cradle");
    apart([105, 0, 95], "gate.stl", gate_at + [30, 0, 20], 15) printed("gate");
    apart([0, 0, 42], "Pi", pi_at - [50, 15, 0], -95) the_pi();
    apart([0, 0, 0], "base.stl", [-78, 0, 12], -20) printed("base");
    apart([0, 0, -75], "door.stl", concat(hatch_at, 0), 35) printed("door");
}

module inside() {
    for (solid = ["base", "gate", "door"]) printed(solid);
    the_pi();
    for (plug = plugs) multmatrix(on_pi) color("#333") translate(plug[1])
        linear_extrude(8) square([plug[2].x - 3, plug[2].y], center = true);
    for (n = notches) {
        bought(str(n[0], " cable"));
        translate([gate_at.x + n[1], depth, 0]) {
            color("#333") translate([0, -25, 5]) cube([4, 24, 4], center = true);
            color("white") translate([0, -13, 8]) cube([12, 2.5, 2], center = true);
            color("black") translate([0, 29, 0]) rotate(90) lettering(n[0], 5, "left");
        }
    }
    bought("buzzer");
    name("buzzer", concat(buzzer_at, 0), -56);
    name("Pi", pi_at - [55, 14, 0], -69);
    name("cable ties", [gate_at.x - 26, depth - 13, 0], -65);
    name("gate", [gate_at.x + 29, gate_at.y - 1, 0], 68);
    name("memory card", pi_at + [1, -card_y, 0], 63);
    name("door", concat(hatch_at + [5, -8], 0), 45);
    name("slots to tie the wires", [27, 36, 0], 67);
}

if (view == "closed") closed();
if (view == "exploded") exploded();
if (view == "inside") inside();
