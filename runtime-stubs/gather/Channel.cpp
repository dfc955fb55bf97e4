#include "gather/Channel.h"

#include "support/Overloaded.h"

namespace hipshot {

Channel::Channel(Device &On, StreamKind Kind,
                 std::unique_ptr<BackendStream> Queue)
    : On(On), Track{Kind}, Queue(std::move(Queue)) {}

Channel::~Channel() { On.activity().forget(*Queue); }

static Status run(BackendStream &Queue, const Command &Work) {
  return std::visit(
      Overloaded{[](std::monostate) { return Status(); },
                 [&](const Dispatch &Kernel) { return Queue.dispatch(Kernel); },
                 [&](const Copy &Transfer) { return Queue.copy(Transfer); },
                 [&](const Fill &Pattern) { return Queue.fill(Pattern); },
                 [&](const HostCall &Call) { return Queue.call(Call); },
                 [&](ValueOperations Values) -> Status {
                   for (const ValueOperation &Each : Values)
                     HIPSHOT_TRY(Queue.apply(Each));
                   return {};
                 }},
      Work);
}

template <class Action>
Status Channel::trace(const Submission &Work, Action Act) {
  return use([&](BackendStream &To) {
    TraceSpan Span = Tracing->begin(On, Track, To, Work);
    Status Result = Act(To);
    Tracing->end(std::move(Span), To);
    return Result;
  });
}

Status Channel::send(const Command &Work) {
  auto Run = [&](BackendStream &To) { return run(To, Work); };
  if (!Tracing) [[likely]]
    return use(Run);
  GraphStep Step{Work, {}};
  return trace({{&Step, 1}, Submission::Direct}, Run);
}

Status Channel::send(BackendGraph &Graph, const Submission &Work) {
  auto Run = [&](BackendStream &To) { return To.launchGraph(Graph); };
  return Tracing ? trace(Work, Run) : use(Run);
}

} // namespace hipshot
