// Device images that the program loads itself.
#include "code/Modules.h"
#include "api/Entry.h"

using namespace hipshot;

template <class Function>
static hipError_t withModule(hipModule_t Handle, Function Body) {
  return withCurrentDevice([&](Device &On) -> Status {
    Image *Module = nullptr;
    HIPSHOT_TRY(findModule(Handle, Module));
    return Body(*Module, On);
  });
}

hipError_t hipModuleLoad(hipModule_t *Handle, const char *Path) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Handle && Path && *Path));
    Image *Module = nullptr;
    HIPSHOT_TRY(loadModuleFile(On, Path, Module));
    return store(Handle, static_cast<void *>(Module));
  });
}

hipError_t hipModuleLoadData(hipModule_t *Handle, const void *Bytes) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Handle && Bytes));
    Image *Module = nullptr;
    HIPSHOT_TRY(loadModule(On, Bytes, Module));
    return store(Handle, static_cast<void *>(Module));
  });
}

hipError_t hipModuleLoadDataEx(hipModule_t *Handle, const void *Bytes, unsigned,
                               hipJitOption *, void **) {
  return hipModuleLoadData(Handle, Bytes);
}

hipError_t hipModuleUnload(hipModule_t Handle) {
  if (Image *Found = nullptr;
      followsAmd() && Handle && !findModule(Handle, Found).ok())
    return finish(Error::NotFound);
  return withModule(
      Handle, [](Image &Module, Device &) { return unloadModule(Module); });
}

hipError_t hipModuleGetFunction(hipFunction_t *Function, hipModule_t Handle,
                                const char *Name) {
  return withModule(Handle, [&](Image &Module, Device &On) {
    HIPSHOT_TRY(require(Function && Name && *Name));
    Kernel *Found = nullptr;
    HIPSHOT_TRY(Module.findKernel(On, Name, Found));
    return store(Function, static_cast<void *>(Found));
  });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *Ptr, size_t *Bytes,
                              hipModule_t Handle, const char *Name) {
  return withModule(Handle, [&](Image &Module, Device &On) -> Status {
    HIPSHOT_TRY(require((Ptr || Bytes) && Name && *Name));
    VariableLocation Variable;
    HIPSHOT_TRY(Module.findVariable(On, Name, Variable));
    if (Ptr)
      *Ptr = Variable.Address;
    if (Bytes)
      *Bytes = Variable.Size;
    return {};
  });
}

// A `&kernel` serves wherever a hipFunction_t does.
hipError_t hipGetFuncBySymbol(hipFunction_t *Function, const void *Handle) {
  return withCurrentDevice([&](Device &) {
    Kernel *Found = nullptr;
    HIPSHOT_TRY(findKernel(Handle, Found));
    return store(Function, const_cast<void *>(Handle));
  });
}
