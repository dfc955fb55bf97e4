// A private array of structs becomes one array for each field. A driver can
// then vectorise a loop over the array without gathering.
//
// Every use must be a plain access to one whole field, by an address that is
// the array's plus multiples of the struct's size plus a constant.
#include "device/spirv/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"

#include <map>
#include <numeric>

using namespace llvm;

namespace {

constexpr size_t MostColumns = 32;

class Table {
public:
  explicit Table(AllocaInst &Array)
      : Array(Array), Layout(Array.getDataLayout()) {}

  bool findAccesses(Value &Address, int64_t Offset);
  bool findColumns();
  void split();

private:
  /// What a GEP adds to its pointer, apart from a constant.
  using Terms = SmallMapVector<Value *, APInt, 4>;
  struct Access {
    Instruction *User;
    int64_t Offset, Size;
  };
  struct Column {
    int64_t Size;
    AllocaInst *Cells = nullptr;
  };

  AllocaInst &Array;
  const DataLayout &Layout;
  /// Each comes after its pointer.
  MapVector<GetElementPtrInst *, Terms> Steps;
  SmallVector<Access> Accesses;
  int64_t Stride = 0;
  /// By their offsets in a row.
  std::map<int64_t, Column> Columns;
};

} // namespace

static bool isPlainAccess(const Use &Address) {
  if (auto *Store = dyn_cast<StoreInst>(Address.getUser()))
    return Store->isSimple() &&
           Address.getOperandNo() == StoreInst::getPointerOperandIndex();
  auto *Load = dyn_cast<LoadInst>(Address.getUser());
  return Load && Load->isSimple();
}

bool Table::findAccesses(Value &Address, int64_t Offset) {
  return all_of(Address.uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (isPlainAccess(U)) {
      int64_t Size = Layout.getTypeStoreSize(getLoadStoreType(I));
      Accesses.push_back({I, Offset, Size});
      return isPowerOf2_64(Size);
    }
    // A sum that wrapped could reach another field.
    auto *Step = dyn_cast<GetElementPtrInst>(I);
    APInt Added(64, 0);
    if (!Step || !Step->isInBounds() || Step->getType()->isVectorTy() ||
        !Step->collectOffset(Layout, 64, Steps[Step], Added) ||
        !Added.isSignedIntN(32))
      return false;
    for (const APInt &Scale : make_second_range(Steps[Step]))
      Stride = std::gcd(Stride, Scale.getSExtValue());
    return findAccesses(*Step, Offset + Added.getSExtValue());
  });
}

bool Table::findColumns() {
  if (Stride == 0)
    return false;
  for (const Access &Each : Accesses)
    if (Columns.try_emplace(mod(Each.Offset, Stride), Column{Each.Size})
            .first->second.Size != Each.Size)
      return false;
  int64_t End = 0;
  for (const auto &[Start, Field] : Columns)
    if (Start < std::exchange(End, Start + Field.Size))
      return false;
  return End <= Stride && Columns.size() > 1 && Columns.size() <= MostColumns;
}

void Table::split() {
  IRBuilder<> B(&Array);
  uint64_t Rows = divideCeil(*Array.getAllocationSize(Layout), Stride);
  for (Column &Field : make_second_range(Columns)) {
    Field.Cells =
        B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Rows * Field.Size));
    Field.Cells->setAlignment(std::max(Align(Field.Size), Array.getAlign()));
  }

  DenseMap<Value *, Value *> RowOf = {{&Array, B.getInt64(0)}};
  for (const auto &[Step, Added] : Steps) {
    B.SetInsertPoint(Step);
    Value *Row = RowOf.at(Step->getPointerOperand());
    for (const auto &[Index, Scale] : Added)
      Row = B.CreateAdd(Row,
                        B.CreateMul(B.CreateSExtOrTrunc(Index, B.getInt64Ty()),
                                    B.getInt(Scale.sdiv(Stride))));
    RowOf[Step] = Row;
  }
  for (const auto &[I, Offset, Size] : Accesses) {
    B.SetInsertPoint(I);
    Use &Address = I->getOperandUse(isa<StoreInst>(I) ? 1 : 0);
    Value *Row = B.CreateAdd(RowOf.at(Address),
                             B.getInt64(divideFloorSigned(Offset, Stride)));
    Address = B.CreatePtrAdd(Columns.at(mod(Offset, Stride)).Cells,
                             B.CreateMul(Row, B.getInt64(Size)));
    setLoadStoreAlignment(I, Align(Size));
  }
  for (GetElementPtrInst *Step : reverse(Steps.keys()))
    Step->eraseFromParent();
  Array.eraseFromParent();
}

void hipshot::spirv::splitArraysOfStructs(Function &F) {
  SmallVector<AllocaInst *> Arrays;
  for (Instruction &I : F.front())
    if (auto *Array = dyn_cast<AllocaInst>(&I);
        Array && Array->isStaticAlloca())
      Arrays.push_back(Array);
  for (AllocaInst *Array : Arrays)
    if (Table Rows(*Array); Rows.findAccesses(*Array, 0) && Rows.findColumns())
      Rows.split();
}
