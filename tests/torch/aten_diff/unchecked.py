"""Where a kernel checks nothing and reads out of bounds, so that the rule follows the documentation."""

import re

# By a pattern for the op: a pattern for the rule's words.
UNCHECKED = {
    "_?native_(batch|group)_norm": "a parameter has",
    "native_(layer|group)_norm_backward": "statistics|gradient|must have rank",
    "_pdist_forward": "must have rank 2",
    "lstm": "features",
    "convolution_backward": "dilation",
    # The fused kernel doesn't compare the lengths of the keys and the values.
    "scaled_dot_product_attention": "inner dimensions",
}


def may_corrupt_memory(name):
    return name.startswith("_weight_norm") or any(re.match(ops, name) for ops in UNCHECKED)


def is_unchecked(name, cause):
    return any(re.match(ops, name) and re.search(words, cause) for ops, words in UNCHECKED.items())
