// A fluted knob for a D-shaped shaft. To flatten it: openscad -o knob.csg knob.scad
$fn = 24;

difference() {
  rotate_extrude() hull() {
    square([12, 1]);
    translate([0, 11]) square(1);
    translate([8, 10]) circle(2);
  }
  for (angle = [0:60:359]) rotate(angle) translate([13, 0, 2]) cylinder(r = 3, h = 12);
  linear_extrude(8) offset(delta = 0.1) intersection() {
    circle(3);
    translate([-3, -3]) square([4.5, 6]);
  }
}
