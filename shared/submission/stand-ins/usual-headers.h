// Each standard library includes some headers through others, so code that builds on a student's
// machine may lack an #include on this one. If it does not compile, these go in front of it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>
