#pragma once

#include "dim/nodes.h"

namespace shapeproof::core {

/// The atoms in a dim other than its symbols and those in conditions, each once, outer ones first.
std::vector<const Atom*> compound_atoms_in(Dim dim);

Dim with_atom_replaced(Dim dim, const Atom& atom, Dim replacement);

/// What the atom may equal, at least where it stands: a branch, or a division with a part taken out. These are guesses.
Shape simpler_forms_of(const Atom& atom);

/// For each conditional in the dim: the same dim as one conditional on that test.
Shape with_conditionals_merged(Dim dim);

/// Guesses from writing divisions by symbols in terms of each other, so that they cancel.
Shape with_divisions_related(Dim dim);

}  // namespace shapeproof::core
