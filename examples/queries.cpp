// Asks questions of a part: points, rays, clearance, halves, mass and a section, saved as SVG.
#include <cleave/cleave.hpp>
#include <cleave/region_svg.hpp>
#include <iostream>

using cleave::OrientedPlane;
using cleave::Region;
using cleave::Solid;

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: queries OUT.svg\n";
    return 2;
  }
  try {
    // A channel, drawn flat and then given a height.
    const Region outer = Region::from_outline({{0, 0}, {30, 0}, {30, 20}, {0, 20}});
    const Region slot = Region::from_outline({{5, 5}, {25, 5}, {25, 20}, {5, 20}});
    const Solid channel = (outer - slot).prism(0, 10), key = slot.prism(0, 10);

    std::cout << std::boolalpha;
    std::cout << "in the wall: " << (channel.classify({2, 9, 5}) == cleave::Location::inside)
              << '\n';
    if (const auto hit = channel.raycast({.origin = {15, 50, 5}, .direction = {0, -1, 0}})) {
      std::cout << "the floor is " << hit->distance << " away\n";
    }
    std::cout << "the key binds: " << overlaps(channel, key) << '\n';
    std::cout << "it is within the stock: " << contains(outer.prism(0, 10), key) << '\n';

    const auto [arms, base] = split(channel, OrientedPlane::with_normal({0, 8, 0}, {0, 1, 0}));
    std::cout << "the base's centre is at x = " << mass_properties(base).centre.x << '\n';
    const Solid mitred = channel & half_space(OrientedPlane::with_normal({30, 0, 0}, {1, 0, 1}));
    const Region section = slice(mitred, 2);
    cleave::write_svg(argv[1], section);
    std::cout << components(arms).size() << " arms, section " << section.area() << '\n';
  } catch (const cleave::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
