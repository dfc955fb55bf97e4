// Texture and surface objects. On a device with samplers they are its driver's.
// Elsewhere each is a record in device memory, which kernels interpret. They
// last until they are destroyed or their device is reset. Thread-safe.
#pragma once

#include "contract/Textures.h"
#include "device/Device.h"

#include <any>
#include <span>

namespace hipshot {

enum class ObjectKind { Texture, Surface };

/// Checks the source, and that it can be read in that way. Description is what
/// the API must remember to answer queries. Only a mipmap has several Levels.
Status createObject(Device &On, ObjectKind Kind,
                    std::span<const TextureSource> Levels, Sampling Reading,
                    std::any Description, ObjectHandle &Result);

// Two devices may use one handle, so these look on Preferred first.
Status describeObject(Device &Preferred, ObjectKind Kind, ObjectHandle Handle,
                      std::any &Description);
/// Waits for the object's device.
Status destroyObject(Device &Preferred, ObjectKind Kind, ObjectHandle Handle);

} // namespace hipshot
