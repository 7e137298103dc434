"""String ops, and ImageDecoder."""

from ..catalog import generator
from ..operands import MICROSOFT


@generator("StringConcat")
def string_concat(c):
    dims = c.dims(0, 3)
    other = [1 if c.chance(0.3) else c.like(dim) for dim in dims[c.between(0, len(dims)) :]]
    operands = [c.input(dims, "string"), c.input(other, "string")]
    c.rng.shuffle(operands)
    c.apply(operands)


@generator("StringSplit")
def string_split(c):
    x = c.input(c.dims(0, 3), "string")
    c.apply([x], 2, delimiter=c.pick(None, " ", "e"), maxsplit=c.pick(None, 0, 1, 2, -1))


@generator("RegexFullMatch")
def regex_full_match(c):
    c.apply([c.input(c.dims(0, 3), "string")], pattern=None if c.rarely() else c.pick("a", "b.*"))


@generator("StringNormalizer", unknown=0.25)
def string_normalizer(c):
    dims = c.misranked([*c.pick([], [c.like(1)]), c.size()])
    c.apply(
        [c.input(dims, "string")],
        stopwords=c.pick(None, None, ["a"], ["a", "b c", "D e f", ""]),
        is_case_sensitive=c.pick(None, 0, 1),
        case_change_action="TITLE" if c.rarely() else c.pick(None, "LOWER", "UPPER", "NONE"),
        locale="C",
    )


@generator("Tokenizer", domain=MICROSOFT)
def tokenizer(c):
    by_pattern = c.chance(0.3)
    c.apply(
        [c.input(c.dims(0, 3) if c.rarely() else c.dims(1, 2), "string")],
        mark=c.pick(0, 1),
        mincharnum=0 if c.rarely() else c.pick(1, 1, 2),
        pad_value="#",
        separators=None if by_pattern else c.pick([" "], [" ", "e"], [""]),
        tokenexp="[a-z]+" if by_pattern and not c.rarely() else None,
    )


@generator("TfIdfVectorizer")
def tf_idf_vectorizer(c):
    type = c.pick("i32", "i64", "string")
    pool = [2, 3, 5, 6, 7, 8]
    c.apply(
        [c.input(c.dims(0, 3) if c.rarely() else c.dims(1, 2), type)],
        mode="BM25" if c.rarely() else c.pick("TF", "IDF", "TFIDF"),
        min_gram_length=c.pick(0, 3) if c.rarely() else 1,
        max_gram_length=c.pick(0, 3) if c.rarely() else c.pick(1, 2),
        max_skip_count=-1 if c.rarely() else c.pick(0, 2),
        ngram_counts=[0, 2],
        ngram_indexes=[-1, 0, 1, 2] if c.rarely() else c.rng.sample(range(7), 4),
        weights=c.maybe([1.0] * (3 if c.rarely() else 4)),
        pool_strings=[str(item) for item in pool] if type == "string" else None,
        pool_int64s=None if type == "string" else pool,
    )


@generator("ImageDecoder")
def image_decoder(c):
    dims = c.misranked([c.size()])
    pixel_format = "CMYK" if c.rarely() else c.pick(None, "RGB", "BGR", "Grayscale")
    image = c.apply([c.input(dims, "u8")], pixel_format=pixel_format)
    # The runtime has no kernel. The height and width stand for whatever the bytes say.
    shape = ("u8", [5, 7, 1 if pixel_format == "Grayscale" else 3])
    c.expect(lambda at: {image: shape} if len(dims) == 1 and pixel_format != "CMYK" else None)
