#include "core/Channel.h"

#include "core/Runtime.h"

namespace hipshot {

Channel::Channel(Stream &Owner, Activity &Log,
                 std::unique_ptr<BackendStream> Queue)
    : Owner(Owner), Log(Log), Trace(Runtime::get().tracer()),
      Queue(std::move(Queue)) {}

Channel::~Channel() { Log.forget(*Queue); }

static Status run(BackendStream &Queue, const Command &Work) {
  if (const auto *Kernel = std::get_if<Dispatch>(&Work))
    return Queue.dispatch(*Kernel);
  if (const auto *Transfer = std::get_if<Copy>(&Work))
    return Queue.copy(*Transfer);
  if (const auto *Pattern = std::get_if<Fill>(&Work))
    return Queue.fill(*Pattern);
  if (const auto *Call = std::get_if<HostCall>(&Work))
    return Queue.call(*Call);
  return {};
}

template <class Action>
Status Channel::trace(const Submission &Work, Action Act) {
  return use([&](BackendStream &To) {
    void *Token = Trace->begin(Owner, To, Work);
    Status Result = Act(To);
    Trace->end(Token, To);
    return Result;
  });
}

Status Channel::send(const Command &Work) {
  auto Run = [&](BackendStream &To) { return run(To, Work); };
  if (!Trace) [[likely]]
    return use(Run);
  GraphStep Step{Work, {}};
  return trace({{&Step, 1}, Submission::Direct}, Run);
}

Status Channel::send(BackendGraph &Graph, const Submission &Work) {
  auto Run = [&](BackendStream &To) { return To.launchGraph(Graph); };
  return Trace ? trace(Work, Run) : use(Run);
}

} // namespace hipshot
