#pragma once

#include <hipshot/keywords.h>
