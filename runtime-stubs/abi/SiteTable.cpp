#include "abi/SiteTable.h"

#include "abi/Archive.h"

#include <algorithm>

namespace hipshot::checker {

static void transfer(auto &Archive, Site &Place) {
  Archive(Place.File, Place.Function, Place.Line, Place.Column, Place.Caller,
          Place.IsInSystemHeader);
}

static void transfer(auto &Archive, Object &Named) {
  Archive(Named.Name, Named.Place, Named.Space, Named.Size, Named.IsMember);
}

static void transfer(auto &Archive, PointerParameter &Pointer) {
  Archive(Pointer.Name, Pointer.Offset, Pointer.IsRestricted,
          Pointer.IsWritten);
}

static void transfer(auto &Archive, CheckedKernel &Kernel) {
  Archive(Kernel.Name, Kernel.Pointers);
}

static void transfer(auto &Archive, SiteTable &Table) {
  Archive(Table.Names, Table.Sites, Table.Objects, Table.Kernels,
          Table.SystemFolders);
}

bool SiteTable::isSystemHeader(std::string_view AbsolutePath) const {
  return std::ranges::any_of(SystemFolders, [&](const std::string &Folder) {
    return AbsolutePath.starts_with(Folder);
  });
}

std::string encodeSiteTable(const SiteTable &Table) {
  ArchiveWriter Writer;
  Writer(Table);
  return std::move(Writer.Bytes);
}

std::optional<SiteTable> decodeSiteTable(std::string_view Bytes) {
  ArchiveReader Reader(Bytes);
  SiteTable Table;
  Reader(Table);
  for (size_t Index = 0; Index != Table.Sites.size(); ++Index)
    if (const Site &Each = Table.Sites[Index];
        std::max(Each.File, Each.Function) >= Table.Names.size() ||
        Each.Caller > Index)
      return std::nullopt;
  if (Reader.isTruncated() ||
      std::ranges::any_of(Table.Objects, [](const Object &Each) {
        return Each.Space > Object::Unknown;
      }))
    return std::nullopt;
  return Table;
}

} // namespace hipshot::checker
