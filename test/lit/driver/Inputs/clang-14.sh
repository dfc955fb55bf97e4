#!/bin/sh
# A test double that only tells its version.
echo "Debian clang version 14.0.6"
