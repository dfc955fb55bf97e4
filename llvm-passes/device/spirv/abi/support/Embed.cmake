# Writes the bytes of the file Input to Output, as the elements of a C array.
file(READ ${Input} Digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," Elements "${Digits}")
file(WRITE ${Output} "${Elements}\n")
