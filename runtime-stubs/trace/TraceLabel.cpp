#include "trace/TraceLabel.h"

#include "code/LoadedKernel.h"
#include "support/Demangle.h"

#include <algorithm>

namespace hipshot {

/// The most kinds of command that the entry for a graph or a burst lists.
static constexpr size_t MaxListed = 64;

static std::string toText(const Dim3 &Size) {
  return std::to_string(Size.X) + " x " + std::to_string(Size.Y) + " x " +
         std::to_string(Size.Z);
}

static TraceLabel label(const Dispatch &Work) {
  const LoadedKernel &Callee = Work.Callee->kernel();
  JsonObject Details;
  if (Work.Attributes.Cooperative)
    Details.text("launch", "cooperative");
  const EntryPoint &Entry = *Work.Callee;
  Details
      .text("variant", Entry.isGeneral()        ? "general"
                       : Entry.tables().empty() ? "specialised"
                                                : "tables")
      .text("why", Callee.explainEntry(Work));
  if (Entry.isSpecialised())
    Details.text("specialised for", Entry.description());
  else if (std::string Why = Callee.explainUnspecialised(Work); !Why.empty())
    Details.text("not specialised", Why);
  return {demangle(Callee.facts().Name, Callee.facts().Arguments.size()),
          "kernel",
          Details.text("grid", toText(Work.Shape.Grid))
              .text("block", toText(Work.Shape.Block))
              .number("shared bytes", Work.Shape.SharedBytes)};
}

static TraceLabel label(const Copy &Work) {
  return {"copy", "memory",
          JsonObject().number("bytes", Work.Width * Work.Height * Work.Depth)};
}

static TraceLabel label(const Fill &Work) {
  return {"fill", "memory",
          JsonObject().number("bytes", Work.Width * Work.Height)};
}

static TraceLabel label(const HostCall &) {
  return {"host function", "host", {}};
}

static TraceLabel label(ValueOperations Work) {
  const size_t Writes =
      std::ranges::count(Work, ValueOperation::Write, &ValueOperation::Does);
  return {"stream values", "memory",
          JsonObject()
              .number("waits", Work.size() - Writes)
              .number("writes", Writes)};
}

static TraceLabel label(std::monostate) { return {"join", "graph", {}}; }

static TraceLabel label(const GraphStep &Step) {
  if (Step.Recorded)
    return {Step.Recorded->Name, "library", {}};
  return std::visit([](const auto &Each) { return label(Each); }, Step.Work);
}

static bool areOneKind(const GraphStep &A, const GraphStep &B) {
  if (A.Recorded || B.Recorded)
    return A.Recorded && B.Recorded && A.Recorded->Name == B.Recorded->Name;
  const auto *X = std::get_if<Dispatch>(&A.Work),
             *Y = std::get_if<Dispatch>(&B.Work);
  return X && Y ? X->Entry == Y->Entry && X->Shape == Y->Shape
                : A.Work.index() == B.Work.index();
}

TraceLabel labelOf(const Submission &Work) {
  if (Work.Route == Submission::Direct)
    return label(Work.Steps.front());

  // The first command of each kind stands for the rest.
  std::vector<std::pair<const GraphStep *, size_t>> Kinds;
  size_t Chained = 0;
  for (const GraphStep &Step : Work.Steps) {
    const auto Known = std::ranges::find_if(
        Kinds, [&](auto &Kind) { return areOneKind(*Kind.first, Step); });
    if (Known != Kinds.end())
      ++Known->second;
    else if (Kinds.size() < MaxListed)
      Kinds.emplace_back(&Step, 1);
    const auto *Call = std::get_if<Dispatch>(&Step.Work);
    Chained += Call && Call->Attributes.Chained;
  }

  std::string Contents, Names;
  for (const auto &[First, Count] : Kinds) {
    TraceLabel Each = label(*First);
    Names = Kinds.size() == 1 ? Each.Name : "commands";
    Contents += Contents.empty() ? "" : ",";
    Contents +=
        Each.Details.text("name", Each.Name).number("count", Count).str();
  }
  const char *Route = Work.Route == Submission::Graph ? "graph" : "gathered";
  return {Route + (": " + std::to_string(Work.Steps.size())) + " x " + Names,
          Route,
          JsonObject()
              .number("commands", Work.Steps.size())
              .number("chained", Chained)
              .raw("contents", '[' + Contents + ']')};
}

} // namespace hipshot
