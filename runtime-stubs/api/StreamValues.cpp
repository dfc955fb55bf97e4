// Waits for a word's value, and writes of one, in stream order.
#include "api/Describe.h"

using namespace hipshot;

/// Also gives the word the address by which the device knows it.
static Status checkValue(Device &On, ValueOperation &Work) {
  if (!On.info().StreamValues)
    return {Error::NotSupported,
            On.info().Name +
                " cannot wait for or write a value in a stream; use events"};
  std::optional<Allocation> Block = findAllocation(Work.Address);
  const auto Address = reinterpret_cast<uintptr_t>(Work.Address);
  if (!Address || Address % Work.Size != 0 ||
      (!Block && !mayHoldForeignMemory(On)))
    return {Error::InvalidValue,
            "a stream was given a word that the device cannot reach; use an "
            "aligned one in allocated or registered memory"};
  if (Block && Address - uintptr_t(Block->HostBase) < Block->Size)
    Work.Address = Block->Base + (Address - uintptr_t(Block->HostBase));
  if (Work.Does <= ValueOperation::Equal && !On.traits().MasksWaits &&
      (~Work.Mask & Work.allBits()) != 0)
    return {Error::NotSupported,
            On.info().Name + " compares only whole words; leave out the mask, "
                             "or use hipStreamWaitValueAnd"};
  return {};
}

static Status toAction(unsigned Flags, ValueOperation::Action &Result) {
  HIPSHOT_TRY(require(Flags <= hipStreamWaitValueNor));
  return store(&Result, Flags);
}

Status hipshot::describeValues(Device &On,
                               const hipStreamBatchMemOpParams *Given,
                               unsigned Count, unsigned Flags,
                               std::vector<ValueOperation> &Result) {
  constexpr unsigned MostInBatch = 256;
  HIPSHOT_TRY(require(Given && Count - 1 < MostInBatch && Flags == 0));
  for (const hipStreamBatchMemOpParams &Each : std::span(Given, Count)) {
    const hipStreamBatchMemOpType Type = Each.operation;
    if (Type == hipStreamMemOpBarrier ||
        Type == hipStreamMemOpFlushRemoteWrites)
      return {Error::NotSupported,
              "a batch holds a barrier or a flush; give only waits and writes"};
    const bool Waits =
        Type == hipStreamMemOpWaitValue32 || Type == hipStreamMemOpWaitValue64;
    const bool IsWide =
        Type == hipStreamMemOpWaitValue64 || Type == hipStreamMemOpWriteValue64;
    HIPSHOT_TRY(require(Waits || IsWide || Type == hipStreamMemOpWriteValue32));
    const auto &Word = Waits ? Each.waitValue : Each.writeValue;
    ValueOperation Work{ValueOperation::Write, Word.address, IsWide ? 8U : 4U,
                        IsWide ? Word.value64 : Word.value};
    if (Waits)
      HIPSHOT_TRY(toAction(Word.flags, Work.Does));
    HIPSHOT_TRY(checkValue(On, Work));
    Result.push_back(Work);
  }
  return {};
}

/// It is a write unless there are WaitFlags.
static hipError_t applyValue(hipStream_t Handle, ValueOperation Work,
                             std::optional<unsigned> WaitFlags = std::nullopt) {
  return withStream(Handle, [&](Stream &On) {
    if (WaitFlags)
      HIPSHOT_TRY(toAction(*WaitFlags, Work.Does));
    HIPSHOT_TRY(checkValue(On.device(), Work));
    return On.apply({&Work, 1});
  });
}

hipError_t hipStreamWaitValue32(hipStream_t Handle, void *Word, uint32_t Value,
                                unsigned Flags, uint32_t Mask) {
  return applyValue(Handle, {{}, Word, sizeof Value, Value, Mask}, Flags);
}

hipError_t hipStreamWaitValue64(hipStream_t Handle, void *Word, uint64_t Value,
                                unsigned Flags, uint64_t Mask) {
  return applyValue(Handle, {{}, Word, sizeof Value, Value, Mask}, Flags);
}

// As on AMD's runtime, a write ignores its flags.

hipError_t hipStreamWriteValue32(hipStream_t Handle, void *Word, uint32_t Value,
                                 unsigned) {
  return applyValue(Handle, {ValueOperation::Write, Word, sizeof Value, Value});
}

hipError_t hipStreamWriteValue64(hipStream_t Handle, void *Word, uint64_t Value,
                                 unsigned) {
  return applyValue(Handle, {ValueOperation::Write, Word, sizeof Value, Value});
}

hipError_t hipStreamBatchMemOp(hipStream_t Handle, unsigned Count,
                               hipStreamBatchMemOpParams *Given,
                               unsigned Flags) {
  return withStream(Handle, [&](Stream &On) {
    std::vector<ValueOperation> Work;
    HIPSHOT_TRY(describeValues(On.device(), Given, Count, Flags, Work));
    return On.apply(Work);
  });
}
