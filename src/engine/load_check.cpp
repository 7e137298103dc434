#include "engine/load_check.h"

#include <algorithm>

#include "op/dialect.h"

namespace shapeproof::core {

std::vector<LoadFault> doubts_on_loading(Engine& analysed) {
    std::vector<const Dialect*> asked;
    std::vector<LoadFault> doubts;
    for (const Operator& op : analysed.graph().operators) {
        if (op.dialect->load_check == nullptr || std::ranges::find(asked, op.dialect) != asked.end()) continue;
        asked.push_back(op.dialect);
        for (LoadFault& doubt : op.dialect->load_check().doubts(analysed)) doubts.push_back(std::move(doubt));
    }
    if (doubts.size() > most_repeats) doubts.resize(most_repeats);
    return doubts;
}

}  // namespace shapeproof::core
