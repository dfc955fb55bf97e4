#include "code/EntryPoint.h"

#include "code/LoadedKernel.h"

namespace hipshot {

EntryPoint::EntryPoint(LoadedKernel &Owner, const VariantFacts *Variant)
    : Owner(Owner), Variant(Variant) {
  if (Variant)
    Guard.emplace(Owner.facts(), *Variant, Owner.variableAddresses());
}

Status EntryPoint::load(BackendModule &Module) {
  const KernelFacts &Facts = Owner.facts();
  HIPSHOT_TRY(Module.findFunction(Variant ? Variant->Name : Facts.Name, Facts,
                                  Function));
  return Function->describe(Info);
}

std::string EntryPoint::explain(const LaunchShape &Shape,
                                const void *Arguments) const {
  if (!Guard)
    return {};
  return hasRoomFor(Shape)
             ? Guard->explain(Arguments)
             : "the variant needs too many registers for this block size";
}

} // namespace hipshot
