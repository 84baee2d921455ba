// Subtracts one mesh file from another, saves the result, and says how much was removed.
#include <cleave/cleave.hpp>
#include <cleave/io.hpp>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: drill STOCK TOOL OUT\n";
    return 2;
  }
  try {
    const auto stock = cleave::Solid::from_mesh(cleave::read_mesh(argv[1]));
    const auto tool = cleave::Solid::from_mesh(cleave::read_mesh(argv[2]));
    const cleave::Solid part = stock - tool;
    cleave::write_mesh(argv[3], part.to_mesh({.precision = cleave::precision_of(argv[3])}));
    std::cout << "removed " << stock.volume() - part.volume() << " of " << stock.volume() << '\n';
  } catch (const cleave::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
