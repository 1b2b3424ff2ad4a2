// g++'s header of everything, for the compilers that lack it.
#pragma once

#include <bitset>
#include <deque>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <sstream>
#include <stack>

#include "../usual-headers.h"
