#include "graph/Dot.h"

#include "graph/GraphMemory.h"
#include "support/Demangle.h"
#include "support/Overloaded.h"

#include <iomanip>
#include <sstream>

namespace hipshot {

static std::ostream &operator<<(std::ostream &Out, Dim3 Size) {
  return Out << Size.X << 'x' << Size.Y << 'x' << Size.Z;
}

static std::string dotLabel(const Operation &Work, bool WithParameters) {
  std::ostringstream Kind, Parameters;
  Kind.imbue(std::locale::classic());
  Parameters.imbue(std::locale::classic());
  auto Memory = [&](const char *Name, const GraphMemory &Used) {
    Kind << Name;
    Parameters << Used.block().Size << " bytes at "
               << static_cast<void *>(Used.block().Base);
  };
  std::visit(
      Overloaded{
          [&](const KernelCall &Call) {
            Kernel *Live = nullptr;
            Kind << (findKernel(Call.Handle, Live).ok() ? demangle(Live->name())
                                                        : "unloaded kernel");
            Parameters << "grid " << Call.Shape.Grid << ", block "
                       << Call.Shape.Block << ", " << Call.Shape.SharedBytes
                       << " shared bytes";
          },
          [&](const Copy &Move) {
            Kind << "copy";
            Parameters << Move.Width * Move.Height * Move.Depth
                       << " bytes from " << Move.From << " to " << Move.To;
          },
          [&](const Fill &Pattern) {
            Kind << "fill";
            Parameters << Pattern.Width * Pattern.Height << " bytes at "
                       << Pattern.To << " with " << Pattern.Value;
          },
          [&](const HostCall &Call) {
            Kind << "host function";
            Parameters << reinterpret_cast<void *>(Call.Function) << " with "
                       << Call.Data;
          },
          [&](const ValueBatch &Values) {
            Kind << "stream values";
            Parameters << Values.size() << " from " << Values.front().Address;
          },
          [&](const LibraryCall &Call) { Kind << Call.recording().Name; },
          [&](const ChildGraph &Child) { Kind << "graph " << Child.Nodes->Id; },
          [&](std::monostate) { Kind << "empty"; },
          [&](EventWait Wait) {
            Kind << "wait for event";
            Parameters << Wait.Handle;
          },
          [&](EventRecord Record) {
            Kind << "record event";
            Parameters << Record.Handle;
          },
          [&](const Allocate &Taken) { Memory("allocate", *Taken.Memory); },
          [&](const Free &Given) { Memory("free", *Given.Memory); }},
      Work);
  if (WithParameters && !Parameters.view().empty())
    Kind << ": " << Parameters.view();
  return Kind.str();
}

std::string toDot(const Graph &Top, bool WithParameters) {
  std::ostringstream Out;
  Out.imbue(std::locale::classic());
  Out << "digraph {\n";
  std::vector<const Graph *> Pending = {&Top};
  std::set<const Graph *> Seen;
  for (size_t Next = 0; Next != Pending.size(); ++Next) {
    const Graph &Each = *Pending[Next];
    Out << "  subgraph cluster_" << Each.Id << " {\n    label=\"graph "
        << Each.Id << "\";\n";
    for (const auto &[Id, Node] : Each.byId()) {
      Out << "    n" << Each.Id << '_' << Id
          << " [label=" << std::quoted(dotLabel(Node.Work, WithParameters))
          << "];\n";
      for (const GraphNode *From : Node.Predecessors)
        Out << "    n" << Each.Id << '_' << From->Id << " -> n" << Each.Id
            << '_' << Id << ";\n";
      if (const auto *Child = std::get_if<ChildGraph>(&Node.Work);
          Child && Seen.insert(Child->Nodes.get()).second)
        Pending.push_back(Child->Nodes.get());
    }
    Out << "  }\n";
  }
  Out << "}\n";
  return Out.str();
}

} // namespace hipshot
