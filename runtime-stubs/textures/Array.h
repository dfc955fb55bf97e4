// An array. It is an allocation like any other, so its copies are ordinary ones
// to streams, graphs and the optimiser. Thread-safe. Owned by its device.
#pragma once

#include "contract/Textures.h"
#include "memory/Allocations.h"
#include "support/Tracked.h"

namespace hipshot {

class Array : public Tracked<Array> {
public:
  /// Checks the shape.
  static Status create(Device &Owner, const ArrayShape &Shape, Array *&Result);
  /// Waits for the device.
  static Status destroy(Array &Doomed);

  Array(const ArrayShape &Shape, const Allocation &Block)
      : Shape(Shape), Block(Block) {}

  TextureSource source() const {
    return {TextureSource::Array, Block.Base, Shape, Shape.rowBytes()};
  }

  const ArrayShape Shape;
  const Allocation Block;
  /// Whether a mipmap owns it.
  bool IsLevel = false;
};

} // namespace hipshot
