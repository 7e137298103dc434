#include <shapeproof/shapeproof.h>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    shapeproof::Analysis analysis(shapeproof::Model::load(argv[1]));
    std::puts(analysis.check().valid_when.c_str());
    return analysis.prove(shapeproof::Dim::of("mask", 2) == shapeproof::Dim::symbol("height")).proved() ? 0 : 1;
}
