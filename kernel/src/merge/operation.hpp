#pragma once

#include <array>
#include <cstdint>

#include "geometry/contact.hpp"

namespace cleave {

// What becomes of a face, or of a piece of one.
enum class Fate : std::uint8_t { dropped, kept, flipped, undecided };

// The fate of a face that has these labels of the result in front of it and behind it.
constexpr Fate fate_between(bool front, bool back) {
  return front == back ? Fate::dropped : back ? Fate::kept : Fate::flipped;
}

// A boolean of two operands, numbered 0 and 1, as its truth table.
class Operation {
 public:
  static constexpr Operation unite() { return Operation(0b1110); }
  static constexpr Operation intersect() { return Operation(0b1000); }
  static constexpr Operation subtract() { return Operation(0b0010); }
  static constexpr Operation symmetric_difference() { return Operation(0b0110); }

  [[nodiscard]] constexpr bool operator()(bool first, bool second) const {
    return (table_ >> ((first ? 1 : 0) + (second ? 2 : 0)) & 1) != 0;
  }

  // The result where `operand` is `own` and the other operand is `other`.
  [[nodiscard]] constexpr bool result(int operand, bool own, bool other) const {
    return operand == 0 ? (*this)(own, other) : (*this)(other, own);
  }

  // The fate of a face of `operand`, given whether the other operand fills the space just outside
  // the face and just inside it. Where both operands have a face, that of operand 0 stays.
  [[nodiscard]] constexpr Fate fate(int operand, bool outside, bool inside) const {
    if (operand == 1 && outside != inside) return Fate::dropped;
    return fate_between(result(operand, false, outside), result(operand, true, inside));
  }

  // For a face of each operand, the layers of its plane on which the other operand's label can
  // change its fate. Those of operand 1 give way to coincident faces, so both layers count.
  [[nodiscard]] constexpr WantedLayers deciding_layers(bool first_is_flipped) const {
    const bool outside = (*this)(false, false) != (*this)(false, true);
    const bool inside = (*this)(true, false) != (*this)(true, true);
    return {outside == inside             ? both_layers
            : outside != first_is_flipped ? front_layer
                                          : back_layer,
            both_layers};
  }

 private:
  explicit constexpr Operation(std::uint8_t table) : table_(table) {}

  std::uint8_t table_;
};

}  // namespace cleave
