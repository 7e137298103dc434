#pragma once

#include "report/html/excerpt.h"

// The parts of the page. Each is empty where it has nothing to say.
namespace shapeproof::report::html {

/// Gives the long subexpressions of the shapes and of the forward pass names that the verdict doesn't use for others.
/// Returns all definitions.
Definitions unify_definitions(Facts& facts);

/// The verdict and its provisos, short enough for one screen until they are unfolded.
std::string summary(const Facts& facts, const Excerpt& excerpt, const Definitions& definitions);
/// The conflicts or the clauses, each with the shapes that clash.
std::string reasons(const Facts& facts, const Excerpt& excerpt);
std::string findings_list(const Facts& facts, const Excerpt& excerpt);
std::string graph_picture(const Excerpt& excerpt);
/// The element that holds what the scripts evaluate and show.
std::string script_data(const Facts& facts, const Excerpt& excerpt, const Definitions& definitions);

}  // namespace shapeproof::report::html
