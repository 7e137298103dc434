// Compiles Boost.JSON into the library, so that only Boost's headers need to be installed.
#include <boost/json/src.hpp>
