// usage: rtc OUTPUT SOURCE [OPTION | :NAME-EXPRESSION]...
//        rtc OUTPUT --link [OPTION | :FILE]...
// Prints the log, the lowered names and the result's name.
#include <hip/hiprtc.h>

#include <stdio.h>
#include <string.h>

static const char *Options[16], *Names[16];
static size_t OptionCount, NameCount, Size;
static char Text[1 << 20];
static void *Code = Text;

static hiprtcResult compile(const char *Path) {
  Text[fread(Text, 1, sizeof Text - 1, fopen(Path, "r"))] = '\0';
  hiprtcProgram Program;
  hiprtcCreateProgram(&Program, Text, Path, 0, NULL, NULL);
  for (size_t Index = 0; Index < NameCount; ++Index)
    hiprtcAddNameExpression(Program, Names[Index]);
  hiprtcResult Result = hiprtcCompileProgram(Program, OptionCount, Options);
  Text[0] = '\0';
  hiprtcGetProgramLog(Program, Text);
  fputs(Text, stdout);
  for (size_t Index = 0; Index < NameCount; ++Index)
    if (!hiprtcGetLoweredName(Program, Names[Index], &Names[Index]))
      printf("lowered %s\n", Names[Index]);
  if (!hiprtcGetBitcodeSize(Program, &Size))
    hiprtcGetBitcode(Program, Text);
  else if (!hiprtcGetCodeSize(Program, &Size))
    hiprtcGetCode(Program, Text);
  return Result;
}

static hiprtcResult link(void) {
  hiprtcJIT_option Kinds[] = {HIPRTC_JIT_IR_TO_ISA_OPT_EXT,
                              HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT};
  void *Values[] = {Options, (void *)OptionCount};
  hiprtcLinkState Link;
  hiprtcLinkCreate(2, Kinds, Values, &Link);
  for (size_t Index = 0; Index < NameCount; ++Index)
    hiprtcLinkAddFile(Link, HIPRTC_JIT_INPUT_LLVM_BITCODE, Names[Index], 0,
                      NULL, NULL);
  return hiprtcLinkComplete(Link, &Code, &Size);
}

int main(int Count, char **Words) {
  for (int Index = 3; Index < Count; ++Index)
    if (Words[Index][0] == ':')
      Names[NameCount++] = Words[Index] + 1;
    else
      Options[OptionCount++] = Words[Index];
  hiprtcResult Result = strcmp(Words[2], "--link") ? compile(Words[2]) : link();
  puts(hiprtcGetErrorString(Result));
  if (Result == HIPRTC_SUCCESS)
    fwrite(Code, 1, Size, fopen(Words[1], "wb"));
  return Result;
}
