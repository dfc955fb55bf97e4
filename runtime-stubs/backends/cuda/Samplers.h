// Arrays, textures and surfaces. The driver's arrays have no addresses, so each
// gets a range of the process's own with no memory behind it.
#pragma once

#include "backends/cuda/Driver.h"
#include "contract/Textures.h"

namespace hipshot::cuda {

class Samplers final : public BackendSamplers {
public:
  explicit Samplers(Context &Owner) : Owner(Owner) {}

  Status createArray(const ArrayShape &Shape, void *&Base) override;
  Status destroyArray(void *Base);
  Status createTexture(const TextureSource &Source, const Sampling &Reading,
                       ObjectHandle &Made) override;
  Status createSurface(const TextureSource &Source,
                       ObjectHandle &Made) override;
  Status destroyTexture(ObjectHandle Texture) override;
  Status destroySurface(ObjectHandle Surface) override {
    return Owner.call(cuSurfObjectDestroy, Surface);
  }

private:
  Context &Owner;
};

/// If the side's address is in an array of any device, names that instead.
/// Takes no lock while there is no array.
void resolveArray(CopyNode::Side &Side);

} // namespace hipshot::cuda
