// The buffers that generated kernels are given: one of every kind of memory,
// each with the host model's copy of its contents.
#pragma once

#include "../programs/cases/check.h"

#include <deque>
#include <sys/mman.h>
#include <unistd.h>

constexpr int Blocks = 2, Block = 32, Slice = 8;
constexpr int Words = Blocks * Block * Slice;

__device__ unsigned VariableBuffer[Words];
__managed__ unsigned ManagedBuffer[Words];

__global__ void copyWords(const unsigned *From, unsigned *To) {
  To[threadIdx.x] = From[threadIdx.x];
}

struct Buffer {
  const char *Kind;
  unsigned *Device;
  /// Buffers that are the same memory share it.
  unsigned *Model;
};

class Memory {
public:
  static constexpr size_t Bytes = Words * sizeof(unsigned);

  explicit Memory(bool MapTwice) {
    for (int Index = 0; Index < 4; ++Index)
      HIP_OK(hipMalloc(&add("device").Device, Bytes));
    HIP_OK(hipHostMalloc(&add("pinned").Device, Bytes));
    HIP_OK(hipMallocManaged(&add("managed").Device, Bytes));
    Variable = Buffers.size();
    HIP_OK(hipGetSymbolAddress(
        reinterpret_cast<void **>(&add("variable").Device), VariableBuffer));
    ManagedVariable = Buffers.size();
    add("managed variable").Device = ManagedBuffer;
    FirstPooled = Buffers.size();
    for (int Index = 0; Index < 2; ++Index)
      HIP_OK(hipMallocAsync(&add("pooled").Device, Bytes, nullptr));
    add("registered").Device = registerPage(mapPages(1, -1));
    addSplitArray();
    if (MapTwice)
      addTwiceMappedPage();
  }

  /// Frees both pooled buffers, which may then take each other's addresses.
  void recyclePooled() {
    for (size_t Index : {FirstPooled, FirstPooled + 1})
      HIP_OK(hipFreeAsync(Buffers[Index].Device, nullptr));
    for (size_t Index : {FirstPooled + 1, FirstPooled}) {
      HIP_OK(hipMallocAsync(&Buffers[Index].Device, Bytes, nullptr));
      upload(Buffers[Index]);
    }
  }

  void fill(unsigned Seed) {
    for (const Buffer &Each : Buffers) {
      std::ranges::copy(sampleValues(Words, ++Seed), Each.Model);
      upload(Each);
    }
  }

  std::vector<Buffer> Buffers;
  size_t Variable, ManagedVariable;

private:
  Buffer &add(const char *Kind) {
    return Buffers.emplace_back(
        Buffer{Kind, nullptr, Models.emplace_back(Words).data()});
  }

  /// Through a kernel, since no copy may span two registrations.
  void upload(const Buffer &To) {
    Staged.write({To.Model, To.Model + Words});
    copyWords<<<1, Words>>>(Staged.get(), To.Device);
    HIP_OK(hipDeviceSynchronize());
  }

  unsigned *mapPages(size_t Count, int File) const {
    void *Pages =
        mmap(nullptr, Count * PageBytes, PROT_READ | PROT_WRITE,
             File < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED, File, 0);
    EXPECT(Pages != MAP_FAILED);
    return static_cast<unsigned *>(Pages);
  }

  unsigned *registerPage(unsigned *Page) const {
    void *Device = nullptr;
    HIP_OK(hipHostRegister(Page, PageBytes, hipHostRegisterMapped));
    HIP_OK(hipHostGetDevicePointer(&Device, Page, 0));
    return static_cast<unsigned *>(Device);
  }

  /// Its first word is in one registration, and the others are in the next.
  void addSplitArray() {
    size_t PageWords = PageBytes / sizeof(unsigned);
    unsigned *Pages = mapPages(2, -1);
    unsigned *First = registerPage(Pages),
             *Second = registerPage(Pages + PageWords);
    // A device need not see the two side by side.
    if (Second == First + PageWords)
      add("registered in two ranges").Device = Second - 1;
  }

  void addTwiceMappedPage() {
    int File = memfd_create("page", 0);
    EXPECT(ftruncate(File, PageBytes) == 0);
    add("mapped twice").Device = registerPage(mapPages(1, File));
    Buffers.push_back({"mapped twice", registerPage(mapPages(1, File)),
                       Buffers.back().Model});
    close(File);
  }

  const size_t PageBytes = getpagesize();
  size_t FirstPooled;
  std::deque<Values> Models;
  DeviceArray<unsigned> Staged{Words};
};
