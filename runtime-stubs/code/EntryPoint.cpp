#include "code/EntryPoint.h"

#include "code/LoadedKernel.h"

namespace hipshot {

EntryPoint::EntryPoint(LoadedKernel &Owner, const VariantFacts *Variant)
    : Owner(Owner), Variant(Variant) {
  if (Variant && !Variant->Launch.isAny())
    Assumed = &Variant->Launch;
  if (!tables().empty())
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
  if (!Variant)
    return {};
  if (Assumed && !meets(*Assumed, Shape, Arguments))
    return explainMiss(*Assumed, Shape, Arguments);
  if (!hasRoomFor(Shape))
    return "the variant needs too many registers for this block size";
  if (Shape.Grid.volume() > MostBlocks)
    return "the variant needs too many registers for a grid this large";
  return Guard ? Guard->explain(Arguments) : "";
}

} // namespace hipshot
