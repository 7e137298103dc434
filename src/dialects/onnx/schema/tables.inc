// Made by scripts/onnx_tables.py from onnx 1.24.0 and ONNX Runtime. Don't edit it.
constexpr Release release{"1.26.0", 13, 14};
constexpr DomainLimit domain_limits[]{
{"ai.onnx", 26, 29},
{"ai.onnx.ml", 5, 5},
{"ai.onnx.preview.training", 1, 1},
{"ai.onnx.training", 1, 1},
{"com.microsoft", 1, 1},
{"com.microsoft.nchwc", 1, 1},
{"com.ms.internal.nhwc", 26, 26},
};
constexpr TypeGroup type_groups[]{
{"ints", "i16,i32,i64,i8,u16,u32,u64,u8"},
{"floats", "f16,f32,f64"},
{"float8s", "f8e4m3fn,f8e4m3fnuz,f8e5m2,f8e5m2fnuz"},
{"others", "boolean,c128,c64,string"},
};
constexpr std::string_view graph_input_types = "ints,floats,float8s,bf16,boolean,f4e2m1,i2,i4,string,u2,u4,map.i64.f32,map.i64.f64,map.i64.i64,map.i64.string,map.string.f32,map.string.f64,map.string.i64,map.string.string,optional.ints,optional.floats,optional.float8s,optional.bf16,optional.boolean,optional.i2,optional.i4,optional.string,optional.u2,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.float8s,optional.seq.bf16,optional.seq.boolean,optional.seq.i2,optional.seq.i4,optional.seq.string,optional.seq.u2,optional.seq.u4,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.i2,seq.i4,seq.string,seq.u2,seq.u4,seq.map.i64.f32,seq.map.string.f32";
constexpr OpEntry op_entries[]{
{"Abs", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=ints,floats
  kernel T=ints,f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=ints,floats,bf16
  kernel T=ints,f32,f64
)"},
{"Acos", "ai.onnx", R"(
schema 7 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Acosh", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Add", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats attributes axis:int broadcast:int consumed_inputs:ints
schema 6 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64 attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 13 inputs 2 A:T B:T outputs 1 C:T types T=floats,bf16,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 14 inputs 2 A:T B:T outputs 1 C:T types T=ints,floats,bf16
  kernel T=ints,f32,f64
)"},
{"Affine", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats open attributes alpha:float beta:float
  kernel T=f32
schema 10 removed
)"},
{"AffineGrid", "ai.onnx", R"(
schema 20 inputs 2 theta:T1 size:T2 outputs 1 grid:T1 types T1=floats,bf16 T2=i64 attributes align_corners:int
  kernel T1=f32,f64 T2=i64
  expands
  body 20 26 2 up T1=f16 T2=i64
)"},
{"And", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean T1=boolean attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean T1=boolean
  kernel T=boolean T1=boolean
)"},
{"ArgMax", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats attributes axis:int keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 11 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats attributes axis:int keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 12 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats attributes axis:int keepdims:int select_last_index:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 13 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats,bf16 attributes axis:int keepdims:int select_last_index:int
  kernel T=f32,f64,i32,i64,i8,u8
)"},
{"ArgMin", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats attributes axis:int keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 11 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats attributes axis:int keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 12 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats attributes axis:int keepdims:int select_last_index:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 13 inputs 1 data:T outputs 1 reduced:i64 types T=ints,floats,bf16 attributes axis:int keepdims:int select_last_index:int
  kernel T=f32,f64,i32,i64,i8,u8
)"},
{"ArrayFeatureExtractor", "ai.onnx.ml", R"(
schema 1 inputs 2 X:T Y:i64 outputs 1 Z:T types T=f32,f64,i32,i64,string
  kernel T=f32,f64,i32,i64,string
)"},
{"Asin", "ai.onnx", R"(
schema 7 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Asinh", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Atan", "ai.onnx", R"(
schema 7 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Atanh", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Attention", "ai.onnx", R"(
schema 23 inputs 3 Q:T1 K:T1 V:T2 attn_mask?:U past_key?:T1 past_value?:T2 outputs 1 Y:T1 present_key?:T1 present_value?:T2 qk_matmul_output?:T1 types T1=floats,bf16 T2=floats,bf16 U=ints,floats,bf16,boolean attributes is_causal:int kv_num_heads:int q_num_heads:int qk_matmul_output_mode:int scale:float softcap:float softmax_precision:int
  kernel T1=f16 T2=f16 U=boolean,f16
  kernel T1=f32 T2=f32 U=boolean,f32
  expands
  body 23 23 3 3 T1=f64 T2=f64
  body 23 23 4 up T1=f32 T2=f32 U=ints,bf16,f16,f64
  body 23 23 4 up T1=f64 T2=f64 U=ints,floats,bf16,boolean
schema 24 inputs 3 Q:T1 K:T1 V:T2 attn_mask?:U past_key?:T1 past_value?:T2 nonpad_kv_seqlen?:i64 outputs 1 Y:T1 present_key?:T1 present_value?:T2 qk_matmul_output?:T1 types T1=floats,bf16 T2=floats,bf16 U=ints,floats,bf16,boolean attributes is_causal:int kv_num_heads:int q_num_heads:int qk_matmul_output_mode:int scale:float softcap:float softmax_precision:int
  kernel T1=f16 T2=f16 U=boolean,f16
  kernel T1=f32 T2=f32 U=boolean,f32
  expands
  body 24 26 3 3 T1=f64 T2=f64
  body 24 26 4 6 T1=f32 T2=f32 U=f16,f64,i32,i64,i8,u32,u64,u8
  body 24 26 4 6 T1=f64 T2=f64 U=floats,boolean,i32,i64,i8,u32,u64,u8
  body 24 26 7 up T1=f64 T2=f64 U=boolean,f32 i64=i64
)"},
{"Attention", "com.microsoft", R"(
schema 1 inputs 2 input:T weights:T bias?:T mask_index?:M past?:T attention_bias?:T past_sequence_length?:M outputs 1 output:T present?:T types T=bf16,f16,f32 M=i32 attributes do_rotary:int mask_filter_value:float num_heads!:int past_present_share_buffer:int qkv_hidden_sizes:ints rotary_embedding_dim:int scale:float unidirectional:int
  kernel T=f32
)"},
{"AttnLSTM", "com.microsoft", R"(
schema 1 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T initial_c?:T P?:T QW?:T MW?:T V?:T M?:T memory_seq_lens?:T1 AW?:T outputs 0 Y?:T Y_h?:T Y_c?:T types T=f32,f64 T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int input_forget:int
  kernel T=f32,f64 T1=i32
)"},
{"AveragePool", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string kernel_shape!:ints pads:ints strides:ints
schema 7 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string count_include_pad:int kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
schema 10 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string ceil_mode:int count_include_pad:int kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
schema 11 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string ceil_mode:int count_include_pad:int kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
schema 19 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string ceil_mode:int count_include_pad:int dilations:ints kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes auto_pad:string ceil_mode:int count_include_pad:int dilations:ints kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
)"},
{"AveragePool", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32 attributes auto_pad:string ceil_mode:int count_include_pad:int dilations:ints kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
)"},
{"AveragePool", "com.ms.internal.nhwc", R"(
schema 7 inputs 1 X:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string count_include_pad:int kernel_shape!:ints pads:ints strides:ints
schema 10 inputs 1 X:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string ceil_mode:int count_include_pad:int kernel_shape!:ints pads:ints strides:ints
schema 11 inputs 1 X:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string ceil_mode:int count_include_pad:int kernel_shape!:ints pads:ints strides:ints
schema 19 inputs 1 X:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string ceil_mode:int count_include_pad:int dilations:ints kernel_shape!:ints pads:ints strides:ints
)"},
{"BatchNormalization", "ai.onnx", R"(
schema 1 inputs 5 X:T scale:T B:T mean:T var:T outputs 1 Y:T mean?:T var?:T saved_mean?:T saved_var?:T but 2 but 3 but 4 types T=floats attributes consumed_inputs!:ints epsilon:float is_test:int momentum:float spatial:int
schema 6 inputs 5 X:T scale:T B:T mean:T var:T outputs 1 Y:T mean?:T var?:T saved_mean?:T saved_var?:T but 2 but 3 but 4 types T=floats attributes epsilon:float is_test:int momentum:float spatial:int
schema 7 inputs 5 X:T scale:T B:T mean:T var:T outputs 1 Y:T mean?:T var?:T saved_mean?:T saved_var?:T but 2 but 3 but 4 types T=floats attributes epsilon:float momentum:float spatial:int
  kernel T=f32,f64
schema 9 inputs 5 X:T scale:T B:T mean:T var:T outputs 1 Y:T mean?:T var?:T saved_mean?:T saved_var?:T but 2 but 3 but 4 types T=floats attributes epsilon:float momentum:float
  kernel T=f32,f64
schema 14 inputs 5 X:T scale:T B:T input_mean:U input_var:U outputs 1 Y:T running_mean?:U running_var?:U but 2 types T=floats,bf16 U=floats,bf16 attributes epsilon:float momentum:float training_mode:int
  kernel T=f32 U=f32
  kernel T=f64 U=f64
schema 15 inputs 5 X:T scale:T1 B:T1 input_mean:T2 input_var:T2 outputs 1 Y:T running_mean?:T2 running_var?:T2 but 2 types T=floats,bf16 T1=floats,bf16 T2=floats,bf16 attributes epsilon:float momentum:float training_mode:int
  kernel T=f32 T1=f32 T2=f32
  kernel T=f64 T1=f64 T2=f64
)"},
{"BatchNormalization", "com.ms.internal.nhwc", R"(
schema 7 inputs 5 X:T scale:T B:T mean:T var:T outputs 1 Y:T mean?:T var?:T saved_mean?:T saved_var?:T but 2 but 3 but 4 types T=floats attributes activation:string activation_params:floats epsilon:float momentum:float spatial:int
schema 9 inputs 5 X:T scale:T B:T mean:T var:T outputs 1 Y:T mean?:T var?:T saved_mean?:T saved_var?:T but 2 but 3 but 4 types T=floats attributes activation:string activation_params:floats epsilon:float momentum:float
schema 14 inputs 5 X:T scale:T B:T input_mean:U input_var:U outputs 1 Y:T running_mean?:U running_var?:U but 2 types T=floats,bf16 U=floats,bf16 attributes activation:string activation_params:floats epsilon:float momentum:float training_mode:int
schema 15 inputs 5 X:T scale:T1 B:T1 input_mean:T2 input_var:T2 outputs 1 Y:T running_mean?:T2 running_var?:T2 but 2 types T=floats,bf16 T1=floats,bf16 T2=floats,bf16 attributes activation:string activation_params:floats epsilon:float momentum:float training_mode:int
)"},
{"BeamSearch", "com.microsoft", R"(
schema 1 inputs 5 input_ids:F max_length:I min_length?:I num_beams:I num_return_sequences:I length_penalty?:T repetition_penalty?:T vocab_mask?:M prefix_vocab_mask?:M attention_mask?:I decoder_input_ids?:I logits_processor?:I outputs 1 sequences:I sequences_scores?:T scores?:T types F=f16,f32,i32 I=i32 T=f16,f32 M=i32 attributes decoder!:graph decoder_start_token_id:int early_stopping:int encoder:graph eos_token_id!:int init_decoder:graph model_type:int no_repeat_ngram_size:int pad_token_id!:int vocab_size:int
  kernel T=f32
)"},
{"Bernoulli", "ai.onnx", R"(
schema 15 inputs 1 input:T1 outputs 1 output:T2 types T1=floats T2=ints,floats,bf16,boolean attributes dtype:int seed:float
  expands
  body 15 21 1 up T1=floats T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 22 inputs 1 input:T1 outputs 1 output:T2 types T1=floats,bf16 T2=ints,floats,bf16,boolean attributes dtype:int seed:float
  expands
)"},
{"BiasAdd", "com.microsoft", R"(
schema 1 inputs 3 X:T bias:T skip:T outputs 1 Y:T types T=f16,f32
)"},
{"BiasDropout", "com.microsoft", R"(
schema 1 inputs 2 data:T bias:T residual?:T ratio?:T1 training_mode?:T2 outputs 1 output:T mask?:T2 types T=floats,bf16 T1=floats,bf16 T2=boolean open attributes seed:int
)"},
{"BiasGelu", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats,bf16
  kernel T=f32
)"},
{"BiasSoftmax", "com.microsoft", R"(
schema 1 inputs 2 data:T bias:T outputs 1 output:T types T=floats attributes axis:int is_inner_broadcast!:int
)"},
{"BiasSplitGelu", "com.microsoft", R"(
schema 1 inputs 2 X:T bias:T outputs 1 Y:T types T=f16,f32
)"},
{"BifurcationDetector", "com.microsoft", R"(
schema 1 inputs 3 src_tokens:T cur_tokens:T prev_suffix_match_idx:T pred_tokens?:T outputs 2 tokens:T suffix_match_idx:T types T=i64 attributes max_ngram_size:int min_ngram_size:int
  kernel T=i64
)"},
{"Binarizer", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32,f64,i32,i64 attributes threshold:float
  kernel T=f32
)"},
{"BitCast", "ai.onnx", R"(
schema 26 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,c128,c64,f4e2m1,f8e8m0,i2,i4,u2,u4 T2=ints,floats,float8s,bf16,boolean,c128,c64,f4e2m1,f8e8m0,i2,i4,u2,u4 attributes to!:int
  kernel T1=ints,floats,bf16 T2=ints,floats,bf16
)"},
{"BitShift", "ai.onnx", R"(
schema 11 inputs 2 X:T Y:T outputs 1 Z:T types T=u16,u32,u64,u8 attributes direction!:string
  kernel T=u32,u64,u8
changes 28
)"},
{"BitmaskBiasDropout", "com.microsoft", R"(
schema 1 inputs 2 data:T bias:T residual?:T ratio?:T1 training_mode?:T2 outputs 1 output:T mask?:T3 types T=floats,bf16 T1=floats,bf16 T2=boolean T3=u32 open attributes seed:int
)"},
{"BitmaskDropout", "com.microsoft", R"(
schema 1 inputs 1 data:T ratio?:T1 training_mode?:T2 outputs 1 output:T mask?:T3 types T=floats,bf16 T1=floats,bf16 T2=boolean T3=u32 open attributes seed:int
)"},
{"BitwiseAnd", "ai.onnx", R"(
schema 18 inputs 2 A:T B:T outputs 1 C:T types T=ints
  kernel T=ints
)"},
{"BitwiseNot", "ai.onnx", R"(
schema 18 inputs 1 X:T outputs 1 Y:T types T=ints
  kernel T=ints
)"},
{"BitwiseOr", "ai.onnx", R"(
schema 18 inputs 2 A:T B:T outputs 1 C:T types T=ints
  kernel T=ints
)"},
{"BitwiseXor", "ai.onnx", R"(
schema 18 inputs 2 A:T B:T outputs 1 C:T types T=ints
  kernel T=ints
)"},
{"BlackmanWindow", "ai.onnx", R"(
schema 17 inputs 1 size:T1 outputs 1 output:T2 types T1=i32,i64 T2=ints,floats,bf16 attributes output_datatype:int periodic:int
  kernel T1=i32,i64 T2=ints,f32,f64
  expands
  body 17 18 1 up T1=i32,i64 T2=float8s,bf16,boolean,f16,i2,i4,string,u2,u4
)"},
{"CDist", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=f32,f64 attributes metric:string
  kernel T=f32,f64
)"},
{"Cast", "ai.onnx", R"(
schema 1 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,boolean T2=ints,floats,boolean attributes to!:string
schema 6 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,boolean T2=ints,floats,boolean attributes to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 9 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,boolean,string T2=ints,floats,boolean,string attributes to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 13 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,bf16,boolean,string T2=ints,floats,bf16,boolean,string attributes to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 19 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,string T2=ints,floats,float8s,bf16,boolean,string attributes saturate:int to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 21 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,i4,string,u4 attributes saturate:int to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 23 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,f4e2m1,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,f4e2m1,i4,string,u4 attributes saturate:int to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 24 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i4,string,u4 attributes round_mode:string saturate:int to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
schema 25 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i2,i4,string,u2,u4 attributes round_mode:string saturate:int to!:int
  kernel T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
changes 28
)"},
{"CastLike", "ai.onnx", R"(
schema 15 inputs 2 input:T1 target_type:T2 outputs 1 output:T2 types T1=ints,floats,bf16,boolean,string T2=ints,floats,bf16,boolean,string
  expands
  body 15 18 2 up T1=ints,floats,bf16,boolean,string T2=ints,floats,bf16,boolean,string
schema 19 inputs 2 input:T1 target_type:T2 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,string T2=ints,floats,float8s,bf16,boolean,string attributes saturate:int
  expands
  body 19 20 2 up T1=ints,floats,float8s,bf16,boolean,string T2=ints,floats,float8s,bf16,boolean,string
schema 21 inputs 2 input:T1 target_type:T2 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,i4,string,u4 attributes saturate:int
  expands
  body 21 22 2 up T1=ints,floats,float8s,bf16,boolean,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,i4,string,u4
schema 23 inputs 2 input:T1 target_type:T2 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,f4e2m1,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,f4e2m1,i4,string,u4 attributes saturate:int
  expands
  body 23 23 2 up T1=ints,floats,float8s,bf16,boolean,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,i4,string,u4
schema 24 inputs 2 input:T1 target_type:T2 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i4,string,u4 attributes round_mode:string saturate:int
  expands
  body 24 24 2 up T1=ints,floats,float8s,bf16,boolean,i4,string,u4 T2=ints,floats,float8s,bf16,boolean,i4,string,u4
schema 25 inputs 2 input:T1 target_type:T2 outputs 1 output:T2 types T1=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i2,i4,string,u2,u4 attributes round_mode:string saturate:int
  expands
  body 25 26 2 up T1=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4 T2=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
)"},
{"CastMap", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 1 Y:T2 types T1=map.i64.f32,map.i64.string T2=f32,i64,string attributes cast_to:string map_form:string max_map:int
  kernel T1=map.i64.f32,map.i64.string T2=f32,i64,string
)"},
{"CategoryMapper", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 1 Y:T2 types T1=i64,string T2=i64,string attributes cats_int64s:ints cats_strings:strings default_int64:int default_string:string
  kernel T1=i64,string T2=i64,string
)"},
{"CausalConvWithState", "com.microsoft", R"(
schema 1 inputs 2 input:T weight:T bias?:T past_state?:T outputs 2 output:T present_state:T types T=bf16,f16,f32 attributes activation:string ndim:int
  kernel T=f32
)"},
{"Ceil", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"Celu", "ai.onnx", R"(
schema 12 inputs 1 X:T outputs 1 Y:T types T=f32 attributes alpha:float
  kernel T=f32
  expands
changes 28
)"},
{"CenterCropPad", "ai.onnx", R"(
schema 18 inputs 2 input_data:T shape:Tind outputs 1 output_data:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes axes:ints
  expands
  body 18 26 2 up T=floats,boolean,i32,i64,i8,u32,u64,u8 Tind=i64
)"},
{"Clip", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes consumed_inputs:ints max:float min:float
schema 6 inputs 1 input:T outputs 1 output:T types T=floats attributes max:float min:float
  kernel T=f32
schema 11 inputs 1 input:T min?:T max?:T outputs 1 output:T types T=floats
  kernel T=f32
schema 12 inputs 1 input:T min?:T max?:T outputs 1 output:T types T=ints,floats
  kernel T=floats,i32,i64,i8,u32,u64,u8
schema 13 inputs 1 input:T min?:T max?:T outputs 1 output:T types T=ints,floats,bf16
  kernel T=floats,i32,i64,i8,u32,u64,u8
  expands
  body 13 26 1 1 T=bf16,i16,u16
)"},
{"Col2Im", "ai.onnx", R"(
schema 18 inputs 3 input:T image_shape:i64 block_shape:i64 outputs 1 output:T types T=ints,floats,others,bf16 attributes dilations:ints pads:ints strides:ints
  kernel T=f32
)"},
{"ComplexMul", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats
)"},
{"ComplexMulConj", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats
)"},
{"Compress", "ai.onnx", R"(
schema 9 inputs 2 input:T condition:T1 outputs 1 output:T types T=ints,floats,others T1=boolean attributes axis:int
  kernel T=ints,floats,bf16,boolean,string T1=boolean
schema 11 inputs 2 input:T condition:T1 outputs 1 output:T types T=ints,floats,others T1=boolean attributes axis:int
  kernel T=ints,floats,bf16,boolean,string T1=boolean
changes 28
)"},
{"Concat", "ai.onnx", R"(
schema 1 inputs 1 inputs*:T outputs 1 concat_result:T types T=floats attributes axis:int
schema 4 inputs 1 inputs*:T outputs 1 concat_result:T types T=ints,floats,others attributes axis!:int
  kernel T=ints,floats,bf16,boolean,string
schema 11 inputs 1 inputs*:T outputs 1 concat_result:T types T=ints,floats,others attributes axis!:int
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 1 inputs*:T outputs 1 concat_result:T types T=ints,floats,others,bf16 attributes axis!:int
  kernel T=ints,floats,bf16,boolean,string
)"},
{"ConcatFromSequence", "ai.onnx", R"(
schema 11 inputs 1 input_sequence:S outputs 1 concat_result:T types S=seq.ints,seq.floats,seq.others T=ints,floats,others attributes axis!:int new_axis:int
  kernel S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
)"},
{"Constant", "ai.onnx", R"(
schema 1 inputs 0 outputs 1 output:T types T=floats open attributes value!:tensor
schema 9 inputs 0 outputs 1 output:T types T=ints,floats,others open attributes value!:tensor
schema 11 inputs 0 outputs 1 output:T types T=ints,floats,others open attributes sparse_value:sparse_tensor value:tensor
schema 12 inputs 0 outputs 1 output:T types T=ints,floats,others open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
schema 13 inputs 0 outputs 1 output:T types T=ints,floats,others,bf16 open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
schema 19 inputs 0 outputs 1 output:T types T=ints,floats,float8s,others,bf16 open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
schema 21 inputs 0 outputs 1 output:T types T=ints,floats,float8s,others,bf16,i4,u4 open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
schema 23 inputs 0 outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
schema 24 inputs 0 outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
schema 25 inputs 0 outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 open attributes sparse_value:sparse_tensor value:tensor value_float:float value_floats:floats value_int:int value_ints:ints value_string:string value_strings:strings
)"},
{"ConstantOfShape", "ai.onnx", R"(
schema 9 inputs 1 input:T1 outputs 1 output:T2 types T1=i64 T2=ints,floats,boolean attributes value:tensor
  kernel T1=i64 T2=ints,floats,bf16,boolean
schema 20 inputs 1 input:T1 outputs 1 output:T2 types T1=i64 T2=ints,floats,float8s,bf16,boolean attributes value:tensor
  kernel T1=i64 T2=ints,floats,float8s,bf16,boolean
schema 21 inputs 1 input:T1 outputs 1 output:T2 types T1=i64 T2=ints,floats,float8s,bf16,boolean,i4,u4 attributes value:tensor
  kernel T1=i64 T2=ints,floats,float8s,bf16,boolean
schema 23 inputs 1 input:T1 outputs 1 output:T2 types T1=i64 T2=ints,floats,float8s,bf16,boolean,f4e2m1,i4,u4 attributes value:tensor
  kernel T1=i64 T2=ints,floats,float8s,bf16,boolean
schema 24 inputs 1 input:T1 outputs 1 output:T2 types T1=i64 T2=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i4,u4 attributes value:tensor
  kernel T1=i64 T2=ints,floats,float8s,bf16,boolean
schema 25 inputs 1 input:T1 outputs 1 output:T2 types T1=i64 T2=ints,floats,float8s,bf16,boolean,f4e2m1,f8e8m0,i2,i4,u2,u4 attributes value:tensor
  kernel T1=i64 T2=ints,floats,float8s,bf16,boolean
)"},
{"Conv", "ai.onnx", R"(
schema 1 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T=f32
schema 11 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T=f32
schema 22 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats,bf16 attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T=f32
)"},
{"Conv", "com.microsoft.nchwc", R"(
schema 1 inputs 2 X:T W:T B?:T Sum?:T outputs 1 Y:T types T=f32 attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T=f32
)"},
{"Conv", "com.ms.internal.nhwc", R"(
schema 1 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
schema 11 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
)"},
{"ConvInteger", "ai.onnx", R"(
schema 10 inputs 2 x:T1 w:T2 x_zero_point?:T1 w_zero_point?:T2 outputs 1 y:T3 types T1=i8,u8 T2=i8,u8 T3=i32 attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T1=i8,u8 T2=i8,u8 T3=i32
)"},
{"ConvTranspose", "ai.onnx", R"(
schema 1 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints output_shape:ints pads:ints strides:ints
  kernel T=f32
schema 11 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints output_shape:ints pads:ints strides:ints
  kernel T=f32
schema 22 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats,bf16 attributes auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints output_shape:ints pads:ints strides:ints
  kernel T=f32
)"},
{"ConvTranspose", "com.ms.internal.nhwc", R"(
schema 1 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints output_shape:ints pads:ints strides:ints
schema 11 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints output_shape:ints pads:ints strides:ints
)"},
{"ConvTransposeWithDynamicPads", "com.microsoft", R"(
schema 1 inputs 2 X:T W:T Pads?:i64 B?:T outputs 1 Y:T types T=floats attributes auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints strides:ints
  kernel T=f32
)"},
{"Cos", "ai.onnx", R"(
schema 7 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Cosh", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Crop", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats open attributes border:ints scale:ints
  kernel T=f32
schema 10 removed
)"},
{"CropAndResize", "com.microsoft", R"(
schema 1 inputs 4 X:T1 rois:T1 batch_indices:T2 crop_size:T2 outputs 1 Y:T1 types T1=floats T2=i32 attributes extrapolation_value:float mode:string
  kernel T1=f32 T2=i32
)"},
{"CumProd", "ai.onnx", R"(
schema 26 inputs 2 x:T axis:T2 outputs 1 y:T types T=floats,bf16,i32,i64,u32,u64 T2=i32,i64 attributes exclusive:int reverse:int
  kernel T=f32,f64,i32,i64,u32,u64 T2=i32,i64
)"},
{"CumSum", "ai.onnx", R"(
schema 11 inputs 2 x:T axis:T2 outputs 1 y:T types T=f32,f64,i32,i64,u32,u64 T2=i32,i64 attributes exclusive:int reverse:int
  kernel T=f32,f64,i32,i64 T2=i32,i64
schema 14 inputs 2 x:T axis:T2 outputs 1 y:T types T=floats,bf16,i32,i64,u32,u64 T2=i32,i64 attributes exclusive:int reverse:int
  kernel T=f32,f64,i32,i64 T2=i32,i64
)"},
{"DFT", "ai.onnx", R"(
schema 17 inputs 1 input:T1 dft_length?:T2 outputs 1 output:T1 types T1=floats,bf16 T2=i32,i64 attributes axis:int inverse:int onesided:int
  kernel T1=f32,f64 T2=i32,i64
schema 20 inputs 1 input:T1 dft_length?:T2 axis?:i64 outputs 1 output:T1 types T1=floats,bf16 T2=i32,i64 attributes inverse:int onesided:int
  kernel T1=f32,f64 T2=i32,i64
)"},
{"DecoderAttention", "com.microsoft", R"(
schema 1 inputs 12 query:T key:T q_weight:T kv_weight:T bias:T key_padding_mask?:B key_cache?:T value_cache?:T static_kv:B use_past:B has_layer_state:B has_key_padding_mask:B outputs 1 output:T new_key_cache?:T new_value_cache?:T types T=f16,f32 B=boolean attributes mask_filter_value:float num_heads!:int
)"},
{"DecoderMaskedMultiHeadAttention", "com.microsoft", R"(
schema 1 inputs 1 query:T key?:T value?:T mask_index?:M attention_bias?:T past_key?:T past_value?:T past_sequence_length?:M beam_width?:M cache_indirection?:M bias?:T outputs 1 output:T present_key?:T present_value?:T qk?:QK types T=f16,f32 M=i32 QK=f16,f32 attributes mask_filter_value:float num_heads!:int output_qk:int past_present_share_buffer:int scale:float
  kernel T=f32
)"},
{"DecoderMaskedSelfAttention", "com.microsoft", R"(
schema 1 inputs 7 input:T weights:T bias:T mask_index?:M past:T attention_bias?:T past_sequence_length:M beam_width?:M cache_indirection?:M outputs 2 output:T present:T types T=f16,f32 M=i32 attributes do_rotary:int mask_filter_value:float num_heads!:int past_present_share_buffer:int scale:float
)"},
{"DeformConv", "ai.onnx", R"(
schema 19 inputs 3 X:T W:T offset:T B?:T mask?:T outputs 1 Y:T types T=floats attributes dilations:ints group:int kernel_shape:ints offset_group:int pads:ints strides:ints
  kernel T=f32,f64
schema 22 inputs 3 X:T W:T offset:T B?:T mask?:T outputs 1 Y:T types T=floats,bf16 attributes dilations:ints group:int kernel_shape:ints offset_group:int pads:ints strides:ints
  kernel T=f32,f64
)"},
{"DepthToSpace", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes blocksize!:int
  kernel T=f32,f64
schema 11 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes blocksize!:int mode:string
  kernel T=f32,f64,u8
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16 attributes blocksize!:int mode:string
  kernel T=f32,f64,u8
changes 28
)"},
{"DepthToSpace", "com.ms.internal.nhwc", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes blocksize!:int
schema 11 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes blocksize!:int mode:string
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16 attributes blocksize!:int mode:string
)"},
{"DequantizeBFP", "com.microsoft", R"(
schema 1 inputs 3 x:T1 shape:T2 strides:T2 outputs 1 y:T3 types T1=u8 T2=i64 T3=bf16,f16,f32 attributes bfp_type!:int block_dim:int dtype:int
)"},
{"DequantizeLinear", "ai.onnx", R"(
schema 10 inputs 2 x:T x_scale:f32 x_zero_point?:T outputs 1 y:f32 types T=i32,i8,u8
  kernel T=i32,i8,u8
schema 13 inputs 2 x:T x_scale:f32 x_zero_point?:T outputs 1 y:f32 types T=i32,i8,u8 attributes axis:int
  kernel T=i32,i8,u8
schema 19 inputs 2 x:T1 x_scale:T2 x_zero_point?:T1 outputs 1 y:T2 types T1=float8s,i32,i8,u8 T2=bf16,f16,f32 attributes axis:int
  kernel T1=float8s,i32,i8,u8 T2=f16,f32
schema 21 inputs 2 x:T1 x_scale:T2 x_zero_point?:T1 outputs 1 y:T2 types T1=float8s,i16,i32,i4,i8,u16,u4,u8 T2=bf16,f16,f32 attributes axis:int block_size:int
  kernel T1=float8s,i16,i32,i4,i8,u16,u4,u8 T2=f16,f32
schema 23 inputs 2 x:T1 x_scale:T2 x_zero_point?:T1 outputs 1 y:T3 types T1=float8s,f4e2m1,i16,i32,i4,i8,u16,u4,u8 T2=bf16,f16,f32 T3=bf16,f16,f32 attributes axis:int block_size:int output_dtype:int
  kernel T1=float8s,i16,i32,i4,i8,u16,u4,u8 T2=f16,f32
schema 24 inputs 2 x:T1 x_scale:T2 x_zero_point?:T1 outputs 1 y:T3 types T1=float8s,f4e2m1,i16,i32,i4,i8,u16,u4,u8 T2=bf16,f16,f32,f8e8m0 T3=bf16,f16,f32 attributes axis:int block_size:int output_dtype:int
  kernel T1=float8s,i16,i32,i4,i8,u16,u4,u8 T2=f16,f32
schema 25 inputs 2 x:T1 x_scale:T2 x_zero_point?:T1 outputs 1 y:T3 types T1=float8s,f4e2m1,i16,i2,i32,i4,i8,u16,u2,u4,u8 T2=bf16,f16,f32,f8e8m0 T3=bf16,f16,f32 attributes axis:int block_size:int output_dtype:int
  kernel T1=float8s,i16,i2,i32,i4,i8,u16,u2,u4,u8 T2=f16,f32
changes 28
)"},
{"DequantizeLinear", "com.microsoft", R"(
schema 1 inputs 2 x:T1 x_scale:T2 x_zero_point?:T1 outputs 1 y:T2 types T1=i16,i32,i4,i8,u16,u4,u8 T2=f16,f32 attributes axis:int
  kernel T1=i16,i32,i4,i8,u16,u4,u8 T2=f32
)"},
{"DequantizeWithOrder", "com.microsoft", R"(
schema 1 inputs 2 input:Q scale_input:S outputs 1 output:F types Q=i8 S=f32 F=f16,f32 attributes order_input!:int order_output!:int to!:int
)"},
{"Det", "ai.onnx", R"(
schema 11 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32
)"},
{"DictVectorizer", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 1 Y:T2 types T1=map.i64.f32,map.i64.f64,map.i64.string,map.string.f32,map.string.f64,map.string.i64 T2=f32,f64,i64,string attributes int64_vocabulary:ints string_vocabulary:strings
  kernel T1=map.i64.f32,map.string.f32 T2=f32
  kernel T1=map.i64.f64,map.string.f64 T2=f64
  kernel T1=map.i64.string T2=string
  kernel T1=map.string.i64 T2=i64
)"},
{"DisentangledAttention_TRT", "ai.onnx", R"(
schema 1 inputs 3 c2c_attention:T c2p_attention:T p2c_attention:T outputs 1 disentangled_attention:T types T=f16,f32 attributes factor!:float span!:int
)"},
{"Div", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats attributes axis:int broadcast:int consumed_inputs:ints
schema 6 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64 attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 13 inputs 2 A:T B:T outputs 1 C:T types T=floats,bf16,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 14 inputs 2 A:T B:T outputs 1 C:T types T=ints,floats,bf16
  kernel T=ints,f32,f64
)"},
{"Dropout", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 output:T mask?:T types T=floats attributes consumed_inputs:ints is_test:int ratio:float
schema 6 inputs 1 data:T outputs 1 output:T mask?:T types T=floats attributes is_test:int ratio:float
schema 7 inputs 1 data:T outputs 1 output:T mask?:T types T=floats attributes ratio:float
  kernel T=floats
schema 10 inputs 1 data:T outputs 1 output:T mask?:T1 types T=floats T1=boolean attributes ratio:float
  kernel T=floats T1=boolean
schema 12 inputs 1 data:T ratio?:T1 training_mode?:T2 outputs 1 output:T mask?:T2 types T=floats T1=floats T2=boolean attributes seed:int
  kernel T=f32,f64 T1=f32,f64 T2=boolean
schema 13 inputs 1 data:T ratio?:T1 training_mode?:T2 outputs 1 output:T mask?:T2 types T=floats,bf16 T1=floats T2=boolean attributes seed:int
  kernel T=f32,f64 T1=f32,f64 T2=boolean
schema 22 inputs 1 data:T ratio?:T1 training_mode?:T2 outputs 1 output:T mask?:T2 types T=floats,float8s,bf16 T1=floats,float8s,bf16 T2=boolean attributes seed:int
  kernel T=f32,f64 T1=f32,f64 T2=boolean
)"},
{"DynamicQuantizeLSTM", "com.microsoft", R"(
schema 1 inputs 12 X:T W:T2 R:T2 B?:T sequence_lens?:T1 initial_h?:T initial_c?:T P?:T W_scale:T W_zero_point:T2 R_scale:T R_zero_point:T2 outputs 0 Y?:T Y_h?:T Y_c?:T types T=f32 T2=i8,u8 T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int input_forget:int
  kernel T=f32 T1=i32 T2=i8,u8
)"},
{"DynamicQuantizeLinear", "ai.onnx", R"(
schema 11 inputs 1 x:T1 outputs 3 y:T2 y_scale:f32 y_zero_point:T2 types T1=f32 T2=u8
  kernel T2=u8
  expands
)"},
{"DynamicQuantizeMatMul", "com.microsoft", R"(
schema 1 inputs 3 A:T1 B:T2 b_scale:T1 b_zero_point?:T2 bias?:T1 outputs 1 Y:T1 types T1=f32 T2=i8,u8
  kernel T1=f32 T2=i8,u8
)"},
{"DynamicSlice", "ai.onnx", R"(
schema 1 inputs 3 data:T starts:Tind ends:Tind axes?:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64 open
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 10 removed
)"},
{"DynamicTimeWarping", "com.microsoft", R"(
schema 1 inputs 1 input:F outputs 1 output:I types F=f32 I=i32
  kernel F=f32 I=i32
)"},
{"EPContext", "com.microsoft", R"(
schema 1 inputs 1 inputs**:T outputs 1 outputs**:T types T=ints,floats,bf16,boolean open attributes embed_mode:int ep_cache_context:string ep_sdk_version:string hardware_architecture:string main_context:int max_size:int notes:string onnx_model_filename:string partition_name:string source:string
)"},
{"EfficientNMS_TRT", "ai.onnx", R"(
schema 1 inputs 2 boxes:T scores:T anchors?:T outputs 4 num_detections:i32 detection_boxes:T detection_scores:T detection_classes:i32 types T=f16,f32 attributes background_class!:int box_coding!:int iou_threshold!:float max_output_boxes!:int plugin_version!:string score_activation!:int score_threshold!:float
)"},
{"Einsum", "ai.onnx", R"(
schema 12 inputs 1 Inputs*:T outputs 1 Output:T types T=ints,floats attributes equation!:string
  kernel T=f32,f64,i32,i64
changes 28
)"},
{"Elu", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float
  kernel T=f32
  expands
  body 6 17 1 up T=f16
  body 18 18 1 up T=f16,f64
  body 19 21 1 up T=f16
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float
  kernel T=f32
  expands
  body 22 26 1 up T=f16
)"},
{"EmbedLayerNormalization", "com.microsoft", R"(
schema 1 inputs 7 input_ids:T1 segment_ids?:T1 word_embedding:T position_embedding:T segment_embedding?:T gamma:T beta:T mask?:T1 position_ids?:T1 outputs 1 output:T mask_index?:T1 embedding_sum?:T types T1=i32 T=f16,f32 attributes epsilon:float mask_index_type:int
  kernel T=f32
)"},
{"Equal", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean,i32,i64 T1=boolean attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean,i32,i64 T1=boolean
  kernel T=boolean,f32,f64,i32,i64 T1=boolean
schema 11 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,boolean T1=boolean
  kernel T=ints,boolean,f32,f64 T1=boolean
schema 13 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,bf16,boolean T1=boolean
  kernel T=ints,boolean,f32,f64 T1=boolean
schema 19 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,bf16,boolean,string T1=boolean
  kernel T=ints,boolean,f32,f64,string T1=boolean
)"},
{"Erf", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=ints,floats
  kernel T=f32
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Exp", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"Expand", "ai.onnx", R"(
schema 8 inputs 2 input:T shape:i64 outputs 1 output:T types T=ints,floats,others
  kernel T=ints,floats,boolean,string
schema 13 inputs 2 input:T shape:i64 outputs 1 output:T types T=ints,floats,others,bf16
  kernel T=ints,floats,boolean,string
)"},
{"ExpandDims", "com.microsoft", R"(
schema 1 inputs 2 X:T axis:i32 outputs 1 Y:T types T=ints,floats,others
  kernel T=ints,floats,bf16,boolean,string i32=i32
)"},
{"EyeLike", "ai.onnx", R"(
schema 9 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,boolean T2=ints,floats,boolean attributes dtype:int k:int
  kernel T1=f32,f64,i32,i64,u64 T2=f32,f64,i32,i64,u64
schema 22 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,bf16,boolean T2=ints,floats,bf16,boolean attributes dtype:int k:int
  kernel T1=f32,f64,i32,i64,u64 T2=f32,f64,i32,i64,u64
)"},
{"FastGelu", "com.microsoft", R"(
schema 1 inputs 1 X:T bias?:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32
  expands
  body 1 1 1 up T=f16,f64
)"},
{"FeatureVectorizer", "ai.onnx.ml", R"(
schema 1 inputs 1 X*:T1 outputs 1 Y:f32 types T1=f32,f64,i32,i64 attributes inputdimensions:ints
  kernel T1=f32,f64,i32,i64
)"},
{"Flatten", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 9 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 11 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 21 inputs 1 input:T outputs 1 output:T types T=ints,floats,float8s,others,bf16,i4,u4 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 23 inputs 1 input:T outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 24 inputs 1 input:T outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 25 inputs 1 input:T outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
)"},
{"Floor", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"FusedConv", "com.microsoft", R"(
schema 1 inputs 2 X:T W:T B?:T Z?:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T=f32
)"},
{"FusedGemm", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T C?:T outputs 1 Y:T types T=floats,i32,i64,u32,u64 attributes activation:string activation_alpha:float activation_beta:float activation_gamma:float alpha:float beta:float transA:int transB:int
  kernel T=f32
)"},
{"FusedMatMul", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float transA:int transB:int transBatchA:int transBatchB:int
  kernel T=f32,f64
)"},
{"FusedMatMulActivation", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 Y:T types T=floats,bf16 attributes activation!:string activation_alpha:float activation_axis:int activation_beta:float activation_gamma:float alpha:float transA:int transB:int transBatchA:int transBatchB:int
)"},
{"GRU", "ai.onnx", R"(
schema 1 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 2 Y?:T Y_h:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int output_sequence:int
schema 3 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int linear_before_reset:int output_sequence:int
schema 7 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int linear_before_reset:int
  kernel T=f32,f64 T1=i32
schema 14 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int layout:int linear_before_reset:int
  kernel T=f32,f64 T1=i32
schema 22 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats,bf16 T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int layout:int linear_before_reset:int
  kernel T=f32,f64 T1=i32
)"},
{"GRUUnit", "ai.onnx", R"(
schema 1 inputs 4 hidden_prev:T gates:T seq_lengths:T t:T outputs 1 hidden:T types T=floats open attributes drop_states:int
schema 10 removed
)"},
{"GatedRelativePositionBias", "com.microsoft", R"(
schema 1 inputs 6 query_layer:T query_bias:T rel_pos:T weight:T bias:T eco_a:T token_offset?:M outputs 1 output:T types T=f16,f32 M=i32 attributes num_heads!:int
)"},
{"Gather", "ai.onnx", R"(
schema 1 inputs 2 data:T indices:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 11 inputs 2 data:T indices:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 13 inputs 2 data:T indices:Tind outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
)"},
{"GatherBlockQuantized", "com.microsoft", R"(
schema 1 inputs 3 data:T1 indices:Tind scales:T2 zero_points?:T1 outputs 1 output:T2 types T1=i4,u4,u8 Tind=i32,i64 T2=bf16,f16,f32 attributes bits:int block_size:int gather_axis:int quantize_axis:int
  kernel T1=i4,u4,u8 T2=f16,f32 Tind=i32,i64
)"},
{"GatherElements", "ai.onnx", R"(
schema 11 inputs 2 data:T indices:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 13 inputs 2 data:T indices:Tind outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
)"},
{"GatherND", "ai.onnx", R"(
schema 11 inputs 2 data:T indices:i64 outputs 1 output:T types T=ints,floats,others
  kernel T=ints,floats,bf16,boolean,string i64=i64
schema 12 inputs 2 data:T indices:i64 outputs 1 output:T types T=ints,floats,others attributes batch_dims:int
  kernel T=ints,floats,bf16,boolean,string i64=i64
schema 13 inputs 2 data:T indices:i64 outputs 1 output:T types T=ints,floats,others,bf16 attributes batch_dims:int
  kernel T=ints,floats,bf16,boolean,string i64=i64
changes 29
)"},
{"GatherND", "com.microsoft", R"(
schema 1 inputs 2 data:T indices:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
)"},
{"Gelu", "ai.onnx", R"(
schema 20 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes approximate:string
  kernel T=f32
  expands
  body 20 26 1 up T=f16
)"},
{"Gelu", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32
)"},
{"Gemm", "ai.onnx", R"(
schema 1 inputs 3 A:T B:T C:T outputs 1 Y:T types T=floats attributes alpha:float beta:float broadcast:int transA:int transB:int
schema 6 inputs 3 A:T B:T C:T outputs 1 Y:T types T=floats attributes alpha:float beta:float broadcast:int transA:int transB:int
schema 7 inputs 3 A:T B:T C:T outputs 1 Y:T types T=floats attributes alpha:float beta:float transA:int transB:int
  kernel T=f32,f64
schema 9 inputs 3 A:T B:T C:T outputs 1 Y:T types T=floats,i32,i64,u32,u64 attributes alpha:float beta:float transA:int transB:int
  kernel T=f32,f64
schema 11 inputs 2 A:T B:T C?:T outputs 1 Y:T types T=floats,i32,i64,u32,u64 attributes alpha:float beta:float transA:int transB:int
  kernel T=f32,f64
schema 13 inputs 2 A:T B:T C?:T outputs 1 Y:T types T=floats,bf16,i32,i64,u32,u64 attributes alpha:float beta:float transA:int transB:int
  kernel T=f32,f64
changes 29
)"},
{"GemmFastGelu", "com.microsoft", R"(
schema 1 inputs 2 X:T W:T bias?:T outputs 1 Y:T types T=bf16,f16,f32
)"},
{"GemmFloat8", "com.microsoft", R"(
schema 1 inputs 2 A:TA B:TB C?:TC scaleA?:TS scaleB?:TS scaleY?:TS outputs 1 Y:TR types TA=bf16,f16,f32,f8e4m3fn,f8e5m2 TB=bf16,f16,f32,f8e4m3fn,f8e5m2 TC=bf16,f16,f32 TS=f32 TR=bf16,f16,f32,f8e4m3fn,f8e5m2 attributes activation:string alpha:float beta:float dtype:int transA:int transB:int
)"},
{"GemmaRotaryEmbedding", "com.microsoft", R"(
schema 1 inputs 5 emb:U q:T q_rot:T k:T k_rot:T outputs 2 output1:T output2:T types U=f32 T=f16
)"},
{"GivenTensorFill", "ai.onnx", R"(
schema 1 inputs 0 shape?:T outputs 1 X:T types T=floats open attributes extra_shape:ints input_as_shape:int shape:ints values:floats
schema 10 removed
)"},
{"GlobalAveragePool", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32
)"},
{"GlobalAveragePool", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32
  kernel T=f32
)"},
{"GlobalAveragePool", "com.ms.internal.nhwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats
)"},
{"GlobalLpPool", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes p:float
schema 2 inputs 1 X:T outputs 1 Y:T types T=floats attributes p:int
  kernel T=f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes p:int
)"},
{"GlobalLpPool", "com.ms.internal.nhwc", R"(
schema 2 inputs 1 X:T outputs 1 Y:T types T=floats attributes p:int
)"},
{"GlobalMaxPool", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32
)"},
{"GlobalMaxPool", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32
  kernel T=f32
)"},
{"GlobalMaxPool", "com.ms.internal.nhwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats
)"},
{"Greater", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T1 types T=floats T1=boolean attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T1 types T=floats T1=boolean
  kernel T=f32,f64 T1=boolean
schema 9 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats T1=boolean
  kernel T=ints,f32,f64 T1=boolean
schema 13 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,bf16 T1=boolean
  kernel T=ints,f32,f64 T1=boolean
)"},
{"GreaterOrEqual", "ai.onnx", R"(
schema 12 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats T1=boolean
  kernel T=ints,f32,f64 T1=boolean
  expands
  body 12 15 2 up T=f16
schema 16 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,bf16 T1=boolean
  kernel T=ints,f32,f64 T1=boolean
  expands
  body 16 26 2 up T=f16
)"},
{"GreedySearch", "com.microsoft", R"(
schema 1 inputs 2 input_ids:I max_length:I min_length?:I repetition_penalty?:T vocab_mask?:I prefix_vocab_mask?:I attention_mask?:I outputs 1 sequences:I types I=i32 T=f32 attributes decoder!:graph decoder_start_token_id:int encoder:graph eos_token_id!:int init_decoder:graph model_type:int no_repeat_ngram_size:int pad_token_id!:int vocab_size:int
  kernel T=f32
)"},
{"GridSample", "ai.onnx", R"(
schema 16 inputs 2 X:T1 grid:T2 outputs 1 Y:T1 types T1=ints,floats,others T2=floats attributes align_corners:int mode:string padding_mode:string
  kernel T1=f32 T2=f32
schema 20 inputs 2 X:T1 grid:T2 outputs 1 Y:T1 types T1=ints,floats,others T2=floats attributes align_corners:int mode:string padding_mode:string
  kernel T1=f32 T2=f32
  kernel T1=f64 T2=f64
schema 22 inputs 2 X:T1 grid:T2 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats,bf16 attributes align_corners:int mode:string padding_mode:string
  kernel T1=f32 T2=f32
  kernel T1=f64 T2=f64
)"},
{"GridSample", "com.microsoft", R"(
schema 1 inputs 2 X:T1 Grid:T1 outputs 1 Y:T2 types T1=ints,floats,others T2=floats attributes align_corners:int mode:string padding_mode:string
  kernel T1=f32 T2=f32
)"},
{"GridSample", "com.ms.internal.nhwc", R"(
schema 16 inputs 2 X:T1 grid:T2 outputs 1 Y:T1 types T1=ints,floats,others T2=floats attributes align_corners:int mode:string padding_mode:string
schema 20 inputs 2 X:T1 grid:T2 outputs 1 Y:T1 types T1=ints,floats,others T2=floats attributes align_corners:int mode:string padding_mode:string
)"},
{"GroupNorm", "com.microsoft", R"(
schema 1 inputs 3 X:T gamma:M beta:M outputs 1 Y:T types T=f16,f32 M=f16,f32 attributes activation!:int channels_last:int epsilon:float groups!:int
)"},
{"GroupNormalization", "ai.onnx", R"(
schema 18 inputs 3 X:T scale:T bias:T outputs 1 Y:T types T=floats,bf16 attributes epsilon:float num_groups!:int
  expands
  body 18 20 3 up T=floats
schema 21 inputs 3 X:T scale:T bias:T outputs 1 Y:T types T=floats,bf16 attributes epsilon:float num_groups!:int stash_type:int
  expands
  body 21 26 3 up T=floats
)"},
{"GroupQueryAttention", "com.microsoft", R"(
schema 1 inputs 7 query:T key?:T value?:T past_key?:T_CACHE past_value?:T_CACHE seqlens_k:M total_sequence_length:M cos_cache?:T sin_cache?:T position_ids?:i64 attention_bias?:T head_sink?:T k_scale?:T_KV_SCALE v_scale?:T_KV_SCALE outputs 3 output:T present_key:T_CACHE present_value:T_CACHE output_qk?:T types T=bf16,f16,f32 T_CACHE=bf16,f16,f32,f8e4m3fn,i8,u8 M=i32 T_KV_SCALE=f32 attributes do_rotary:int k_quant_type:string kv_cache_bit_width:int kv_num_heads!:int local_window_size:int num_heads!:int qk_output:int rotary_interleaved:int scale:float smooth_softmax:int softcap:float v_quant_type:string
  kernel M=i32 T=f16,f32
)"},
{"HammingWindow", "ai.onnx", R"(
schema 17 inputs 1 size:T1 outputs 1 output:T2 types T1=i32,i64 T2=ints,floats,bf16 attributes output_datatype:int periodic:int
  kernel T1=i32,i64 T2=ints,f32,f64
  expands
  body 17 18 1 up T1=i32,i64 T2=float8s,bf16,boolean,f16,i2,i4,string,u2,u4
changes 29
)"},
{"HannWindow", "ai.onnx", R"(
schema 17 inputs 1 size:T1 outputs 1 output:T2 types T1=i32,i64 T2=ints,floats,bf16 attributes output_datatype:int periodic:int
  kernel T1=i32,i64 T2=ints,f32,f64
  expands
  body 17 18 1 up T1=i32,i64 T2=float8s,bf16,boolean,f16,i2,i4,string,u2,u4
)"},
{"HardSigmoid", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float beta:float consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float beta:float
  kernel T=f32
  expands
  body 6 17 1 up T=f16
  body 18 18 1 up T=f16,f64
  body 19 21 1 up T=f16
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float beta:float
  kernel T=f32
  expands
  body 22 26 1 up T=f16
)"},
{"HardSwish", "ai.onnx", R"(
schema 14 inputs 1 X:T outputs 1 Y:T types T=floats
  expands
  body 14 17 1 up T=f16,f32
  body 18 18 1 up T=floats
  body 19 21 1 up T=f16,f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  expands
  body 22 26 1 up T=f16,f32
)"},
{"Hardmax", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=f32
schema 11 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=f32
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16 attributes axis:int
  kernel T=f32
)"},
{"Identity", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=ints,floats,others
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16
  kernel T=ints,floats,bf16,boolean,string
schema 14 inputs 1 input:V outputs 1 output:V types V=ints,floats,others,bf16,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,bf16,boolean,string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 16 inputs 1 input:V outputs 1 output:V types V=ints,floats,others,bf16,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 19 inputs 1 input:V outputs 1 output:V types V=ints,floats,float8s,others,bf16,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 21 inputs 1 input:V outputs 1 output:V types V=ints,floats,float8s,others,bf16,i4,u4,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 23 inputs 1 input:V outputs 1 output:V types V=ints,floats,float8s,others,bf16,f4e2m1,i4,u4,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 24 inputs 1 input:V outputs 1 output:V types V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 25 inputs 1 input:V outputs 1 output:V types V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others
  kernel V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
)"},
{"If", "ai.onnx", R"(
schema 1 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,others attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,bf16,boolean,string
schema 11 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,others attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,bf16,boolean,string
schema 13 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,others,seq.ints,seq.floats,seq.others attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,bf16,boolean,string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 16 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,others,bf16,optional.ints,optional.floats,optional.others,optional.bf16,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.others,seq.bf16 attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 19 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,float8s,others,bf16,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16 attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 21 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,float8s,others,bf16,i4,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.i4,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.i4,seq.u4 attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 23 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,float8s,others,bf16,f4e2m1,i4,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.f4e2m1,optional.i4,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.f4e2m1,seq.i4,seq.u4 attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 24 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.f4e2m1,optional.f8e8m0,optional.i4,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.f4e2m1,seq.f8e8m0,seq.i4,seq.u4 attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 25 inputs 1 cond:B outputs 1 outputs**:V types B=boolean V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.f4e2m1,optional.f8e8m0,optional.i2,optional.i4,optional.u2,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.f4e2m1,seq.f8e8m0,seq.i2,seq.i4,seq.u2,seq.u4 attributes else_branch!:graph then_branch!:graph
  kernel B=boolean V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
)"},
{"ImageDecoder", "ai.onnx", R"(
schema 20 inputs 1 encoded_stream:T1 outputs 1 image:T2 types T1=u8 T2=u8 attributes pixel_format:string
)"},
{"ImageScaler", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats open attributes bias:floats scale:float
  kernel T=f32
schema 10 removed
)"},
{"Imputer", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32,f64,i32,i64 attributes imputed_value_floats:floats imputed_value_int64s:ints replaced_value_float:float replaced_value_int64:int
  kernel T=f32,i64
)"},
{"InstanceNormalization", "ai.onnx", R"(
schema 1 inputs 3 input:T scale:T B:T outputs 1 output:T types T=floats attributes consumed_inputs:ints epsilon:float
schema 6 inputs 3 input:T scale:T B:T outputs 1 output:T types T=floats attributes epsilon:float
  kernel T=f32
schema 22 inputs 3 input:T scale:T B:T outputs 1 output:T types T=floats,bf16 attributes epsilon:float
  kernel T=f32
)"},
{"InstanceNormalization", "com.ms.internal.nhwc", R"(
schema 6 inputs 3 input:T scale:T B:T outputs 1 output:T types T=floats attributes activation:string activation_params:floats epsilon:float
)"},
{"Inverse", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=floats
)"},
{"Irfft", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes normalized:int onesided:int signal_ndim!:int
)"},
{"IsAllFinite", "com.microsoft", R"(
schema 1 inputs 1 input*:V outputs 1 output:T types V=floats,bf16 T=boolean attributes isinf_only:int isnan_only:int
)"},
{"IsInf", "ai.onnx", R"(
schema 10 inputs 1 X:T1 outputs 1 Y:T2 types T1=f32,f64 T2=boolean attributes detect_negative:int detect_positive:int
  kernel T1=f32,f64 T2=boolean
schema 20 inputs 1 X:T1 outputs 1 Y:T2 types T1=floats,float8s,bf16 T2=boolean attributes detect_negative:int detect_positive:int
  kernel T1=floats,float8s,bf16 T2=boolean
)"},
{"IsNaN", "ai.onnx", R"(
schema 9 inputs 1 X:T1 outputs 1 Y:T2 types T1=floats T2=boolean
  kernel T1=floats T2=boolean
schema 13 inputs 1 X:T1 outputs 1 Y:T2 types T1=floats,bf16 T2=boolean
  kernel T1=floats T2=boolean
schema 20 inputs 1 X:T1 outputs 1 Y:T2 types T1=floats,float8s,bf16 T2=boolean
  kernel T1=floats,float8s,bf16 T2=boolean
)"},
{"LRN", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float beta:float bias:float size!:int
  kernel T=f32
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float beta:float bias:float size!:int
  kernel T=f32
)"},
{"LRN", "com.ms.internal.nhwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float beta:float bias:float size!:int
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float beta:float bias:float size!:int
)"},
{"LSTM", "ai.onnx", R"(
schema 1 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T initial_c?:T P?:T outputs 0 Y?:T Y_h?:T Y_c?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int input_forget:int output_sequence:int
schema 7 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T initial_c?:T P?:T outputs 0 Y?:T Y_h?:T Y_c?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int input_forget:int
  kernel T=f32,f64 T1=i32
schema 14 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T initial_c?:T P?:T outputs 0 Y?:T Y_h?:T Y_c?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int input_forget:int layout:int
  kernel T=f32,f64 T1=i32
schema 22 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T initial_c?:T P?:T outputs 0 Y?:T Y_h?:T Y_c?:T types T=floats,bf16 T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int input_forget:int layout:int
  kernel T=f32,f64 T1=i32
)"},
{"LabelEncoder", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 1 Y:T2 types T1=i64,string T2=i64,string attributes classes_strings:strings default_int64:int default_string:string
  kernel T1=i64,string T2=i64,string
schema 2 inputs 1 X:T1 outputs 1 Y:T2 types T1=f32,i64,string T2=f32,i64,string attributes default_float:float default_int64:int default_string:string keys_floats:floats keys_int64s:ints keys_strings:strings values_floats:floats values_int64s:ints values_strings:strings
  kernel T1=f32,i64,string T2=f32,i64,string
schema 4 inputs 1 X:T1 outputs 1 Y:T2 types T1=f32,f64,i16,i32,i64,string T2=f32,f64,i16,i32,i64,string attributes default_float:float default_int64:int default_string:string default_tensor:tensor keys_floats:floats keys_int64s:ints keys_strings:strings keys_tensor:tensor values_floats:floats values_int64s:ints values_strings:strings values_tensor:tensor
  kernel T1=f32,f64,i64,string T2=i64,string
  kernel T1=f32,i64,string T2=f32
  kernel T1=f64,i64,string T2=f64
  kernel T1=string T2=i16
)"},
{"LayerNormalization", "ai.onnx", R"(
schema 1 inputs 2 X:T Scale:V B?:V outputs 1 Y:V Mean?:U InvStdDev?:U types T=floats,bf16 V=floats,bf16 U=f32,f64 open attributes axis:int epsilon:float stash_type:int
  kernel T=f16 U=f16 V=f16
  kernel T=f32 U=f32 V=f32
  kernel T=f64 U=f64 V=f64
schema 17 inputs 2 X:T Scale:T B?:T outputs 1 Y:T Mean?:U InvStdDev?:U types T=floats,bf16 U=bf16,f32 open attributes axis:int epsilon:float stash_type:int
  kernel T=floats U=f32
  expands
)"},
{"LeakyRelu", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float
  kernel T=f32
schema 16 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float
  kernel T=f32
  expands
  body 16 18 1 up T=f16,f64
  body 19 26 1 up T=f16
)"},
{"Less", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T1 types T=floats T1=boolean attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T1 types T=floats T1=boolean
  kernel T=f32,f64 T1=boolean
schema 9 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats T1=boolean
  kernel T=ints,f32,f64 T1=boolean
schema 13 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,bf16 T1=boolean
  kernel T=ints,f32,f64 T1=boolean
)"},
{"LessOrEqual", "ai.onnx", R"(
schema 12 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats T1=boolean
  kernel T=ints,f32,f64 T1=boolean
  expands
  body 12 15 2 up T=f16
schema 16 inputs 2 A:T B:T outputs 1 C:T1 types T=ints,floats,bf16 T1=boolean
  kernel T=ints,f32,f64 T1=boolean
  expands
  body 16 26 2 up T=f16
)"},
{"LinearAttention", "com.microsoft", R"(
schema 1 inputs 3 query:T key:T value:T past_state?:S decay?:T beta?:T outputs 2 output:T present_state:S types T=bf16,f16,f32 S=bf16,f16,f32 attributes chunk_size:int kv_num_heads!:int q_num_heads!:int scale:float update_rule:string
  kernel T=f32
)"},
{"LinearClassifier", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 2 Y:T2 Z:f32 types T1=f32,f64,i32,i64 T2=i64,string attributes classlabels_ints:ints classlabels_strings:strings coefficients!:floats intercepts:floats multi_class:int post_transform:string
  kernel T1=f32,f64,i32,i64 T2=i64,string
)"},
{"LinearRegressor", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64 attributes coefficients:floats intercepts:floats post_transform:string targets:int
  kernel T=f32
)"},
{"Log", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"LogSoftmax", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=f32,f64
schema 11 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=f32,f64
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16 attributes axis:int
  kernel T=f32,f64
  expands
  body 13 26 1 up T=f16
)"},
{"LongformerAttention", "com.microsoft", R"(
schema 1 inputs 7 input:T weight:T bias:T mask:T global_weight:T global_bias:T global:G outputs 1 output:T types T=f16,f32 G=i32 attributes num_heads!:int window!:int
)"},
{"Loop", "ai.onnx", R"(
schema 1 inputs 3 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,others attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,bf16,boolean,string
schema 11 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,others attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,bf16,boolean,string
schema 13 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,others,seq.ints,seq.floats,seq.others attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,bf16,boolean,string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 16 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,others,bf16,optional.ints,optional.floats,optional.others,optional.bf16,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.others,seq.bf16 attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 19 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,float8s,others,bf16,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16 attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 21 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,float8s,others,bf16,i4,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.i4,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.i4,seq.u4 attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 23 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,float8s,others,bf16,f4e2m1,i4,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.f4e2m1,optional.i4,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.f4e2m1,seq.i4,seq.u4 attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 24 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.f4e2m1,optional.f8e8m0,optional.i4,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.f4e2m1,seq.f8e8m0,seq.i4,seq.u4 attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
schema 25 inputs 2 M?:I cond?:B v_initial**:V outputs 1 v_final_and_scan_outputs**:V types I=i64 B=boolean V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4,optional.ints,optional.floats,optional.float8s,optional.others,optional.bf16,optional.f4e2m1,optional.f8e8m0,optional.i2,optional.i4,optional.u2,optional.u4,optional.seq.ints,optional.seq.floats,optional.seq.others,optional.seq.bf16,seq.ints,seq.floats,seq.float8s,seq.others,seq.bf16,seq.f4e2m1,seq.f8e8m0,seq.i2,seq.i4,seq.u2,seq.u4 attributes body!:graph
  kernel B=boolean I=i64 V=ints,floats,float8s,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean,seq.string
)"},
{"LpNormalization", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int p:int
  kernel T=f32,f64
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16 attributes axis:int p:int
  kernel T=f32,f64
)"},
{"LpPool", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string kernel_shape:ints p:float pads:ints strides:ints
schema 2 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string kernel_shape!:ints p:int pads:ints strides:ints
  kernel T=f32
schema 11 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string kernel_shape!:ints p:int pads:ints strides:ints
  kernel T=f32
schema 18 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints p:int pads:ints strides:ints
  kernel T=f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints p:int pads:ints strides:ints
  kernel T=f32
)"},
{"LpPool", "com.ms.internal.nhwc", R"(
schema 11 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string kernel_shape!:ints p:int pads:ints strides:ints
schema 18 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints p:int pads:ints strides:ints
)"},
{"MatMul", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 9 inputs 2 A:T B:T outputs 1 Y:T types T=floats,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 13 inputs 2 A:T B:T outputs 1 Y:T types T=floats,bf16,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
)"},
{"MatMulBnb4", "com.microsoft", R"(
schema 1 inputs 3 A:T1 B:T2 absmax:T1 outputs 1 Y:T1 types T1=bf16,f16,f32 T2=u8 attributes K!:int N!:int block_size!:int quant_type!:int training_mode:int transB:int
  kernel T1=f32 T2=u8
)"},
{"MatMulFpQ4", "com.microsoft", R"(
schema 1 inputs 3 A:T1 B:T2 B_shape:T3 outputs 1 Y:T1 types T1=f32 T2=u8 T3=i64 attributes blk_quant_type:int
  kernel T1=f32 T2=u8 T3=i64
)"},
{"MatMulInteger", "ai.onnx", R"(
schema 10 inputs 2 A:T1 B:T2 a_zero_point?:T1 b_zero_point?:T2 outputs 1 Y:T3 types T1=i8,u8 T2=i8,u8 T3=i32
  kernel T1=i8,u8 T2=i8,u8 T3=i32
)"},
{"MatMulInteger16", "com.microsoft", R"(
schema 1 inputs 2 A:T1 B:T2 outputs 1 Y:T3 types T1=i16,u16 T2=i16,u16 T3=i32,u32
  kernel T1=i16 T2=i16 T3=i32
)"},
{"MatMulIntegerToFloat", "com.microsoft", R"(
schema 1 inputs 4 A:T1 B:T2 a_scale:T3 b_scale:T3 a_zero_point?:T1 b_zero_point?:T2 bias?:T3 outputs 1 Y:T3 types T1=i8,u8 T2=i8,u8 T3=f16,f32
  kernel T1=i8 T2=i8 T3=f32
  kernel T1=u8 T2=i8,u8 T3=f32
)"},
{"MatMulNBits", "com.microsoft", R"(
schema 1 inputs 3 A:T1 B:T2 scales:T1 zero_points?:T3 g_idx?:T4 bias?:T1 outputs 1 Y:T1 types T1=bf16,f16,f32 T2=u8 T3=bf16,f16,f32,u8 T4=i32 attributes K!:int N!:int accuracy_level:int bits:int block_size!:int
  kernel T1=f16 T2=u8 T3=f16,u8 T4=i32
  kernel T1=f32 T2=u8 T3=f32,u8 T4=i32
)"},
{"Max", "ai.onnx", R"(
schema 1 inputs 1 data_0*:T outputs 1 max:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 data_0*:T outputs 1 max:T types T=floats
  kernel T=f32
schema 8 inputs 1 data_0*:T outputs 1 max:T types T=floats
  kernel T=f32,f64
schema 12 inputs 1 data_0*:T outputs 1 max:T types T=ints,floats
  kernel T=floats,i32,i64,i8,u32,u64,u8
schema 13 inputs 1 data_0*:T outputs 1 max:T types T=ints,floats,bf16
  kernel T=floats,i32,i64,i8,u32,u64,u8
)"},
{"MaxPool", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes auto_pad:string kernel_shape!:ints pads:ints strides:ints
  kernel T=f32
schema 8 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats I=i64 attributes auto_pad:string kernel_shape!:ints pads:ints storage_order:int strides:ints
  kernel I=i64 T=f32,f64
schema 10 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats I=i64 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
  kernel I=i64 T=f32,f64
schema 11 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats I=i64 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
  kernel I=i64 T=f32,f64
schema 12 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats,i8,u8 I=i64 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
  kernel I=i64 T=f32,f64,i8,u8
schema 22 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats,bf16,i8,u8 I=i64 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
  kernel I=i64 T=f32,f64,i8,u8
)"},
{"MaxPool", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
  kernel T=f32
)"},
{"MaxPool", "com.ms.internal.nhwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes activation:string activation_params:floats auto_pad:string kernel_shape!:ints pads:ints strides:ints
schema 8 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats I=i64 attributes activation:string activation_params:floats auto_pad:string kernel_shape!:ints pads:ints storage_order:int strides:ints
schema 10 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats I=i64 attributes activation:string activation_params:floats auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
schema 11 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats I=i64 attributes activation:string activation_params:floats auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
schema 12 inputs 1 X:T outputs 1 Y:T Indices?:I types T=floats,i8,u8 I=i64 attributes activation:string activation_params:floats auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints storage_order:int strides:ints
)"},
{"MaxRoiPool", "ai.onnx", R"(
schema 1 inputs 2 X:T rois:T outputs 1 Y:T types T=floats attributes pooled_shape!:ints spatial_scale:float
  kernel T=f32
schema 22 inputs 2 X:T rois:T outputs 1 Y:T types T=floats,bf16 attributes pooled_shape!:ints spatial_scale:float
)"},
{"MaxUnpool", "ai.onnx", R"(
schema 9 inputs 2 X:T1 I:T2 output_shape?:T2 outputs 1 output:T1 types T1=floats T2=i64 attributes kernel_shape!:ints pads:ints strides:ints
  kernel T1=f32 T2=i64
schema 11 inputs 2 X:T1 I:T2 output_shape?:T2 outputs 1 output:T1 types T1=floats T2=i64 attributes kernel_shape!:ints pads:ints strides:ints
  kernel T1=f32 T2=i64
schema 22 inputs 2 X:T1 I:T2 output_shape?:T2 outputs 1 output:T1 types T1=floats,bf16 T2=i64 attributes kernel_shape!:ints pads:ints strides:ints
  kernel T1=f32 T2=i64
)"},
{"MaxUnpool", "com.ms.internal.nhwc", R"(
schema 9 inputs 2 X:T1 I:T2 output_shape?:T2 outputs 1 output:T1 types T1=floats T2=i64 attributes activation:string activation_params:floats kernel_shape!:ints pads:ints strides:ints
schema 11 inputs 2 X:T1 I:T2 output_shape?:T2 outputs 1 output:T1 types T1=floats T2=i64 attributes activation:string activation_params:floats kernel_shape!:ints pads:ints strides:ints
)"},
{"MaxpoolWithMask", "com.microsoft", R"(
schema 1 inputs 2 X:T M:i32 outputs 1 Y:T types T=f32 attributes auto_pad:string kernel_shape:ints pads:ints storage_order:int strides:ints
  kernel T=f32
)"},
{"Mean", "ai.onnx", R"(
schema 1 inputs 1 data_0*:T outputs 1 mean:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 data_0*:T outputs 1 mean:T types T=floats
  kernel T=f32
schema 8 inputs 1 data_0*:T outputs 1 mean:T types T=floats
  kernel T=f32
schema 13 inputs 1 data_0*:T outputs 1 mean:T types T=floats,bf16
  kernel T=f32
)"},
{"MeanVarianceNormalization", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes across_channels:int normalize_variance:int
  kernel T=f32
schema 9 inputs 1 X:T outputs 1 Y:T types T=floats attributes axes:ints
  kernel T=f32
  expands
  body 11 12 1 up T=f16
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes axes:ints
  kernel T=f32
  expands
  body 14 17 1 up T=f16
  body 19 26 1 up T=f16
changes 29
)"},
{"MelWeightMatrix", "ai.onnx", R"(
schema 17 inputs 5 num_mel_bins:T1 dft_length:T1 sample_rate:T1 lower_edge_hertz:T2 upper_edge_hertz:T2 outputs 1 output:T3 types T1=i32,i64 T2=floats,bf16 T3=ints,floats,bf16 attributes output_datatype:int
  kernel T1=i32,i64 T2=f32 T3=ints,f32,f64
)"},
{"MemcpyFromHost", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=ints,floats,float8s,bf16,boolean,c128,c64,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.c128,seq.c64
  kernel T=ints,floats,float8s,bf16,boolean,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean
)"},
{"MemcpyToHost", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=ints,floats,float8s,bf16,boolean,c128,c64,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.c128,seq.c64
  kernel T=ints,floats,float8s,bf16,boolean,seq.ints,seq.floats,seq.float8s,seq.bf16,seq.boolean
)"},
{"Min", "ai.onnx", R"(
schema 1 inputs 1 data_0*:T outputs 1 min:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 data_0*:T outputs 1 min:T types T=floats
  kernel T=f32
schema 8 inputs 1 data_0*:T outputs 1 min:T types T=floats
  kernel T=f32,f64
schema 12 inputs 1 data_0*:T outputs 1 min:T types T=ints,floats
  kernel T=floats,i32,i64,i8,u32,u64,u8
schema 13 inputs 1 data_0*:T outputs 1 min:T types T=ints,floats,bf16
  kernel T=floats,i32,i64,i8,u32,u64,u8
)"},
{"Mish", "ai.onnx", R"(
schema 18 inputs 1 X:T outputs 1 Y:T types T=floats
  expands
  body 18 18 1 up T=floats
  body 19 21 1 up T=f16,f32
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  expands
  body 22 26 1 up T=f16,f32
)"},
{"MoE", "com.microsoft", R"(
schema 1 inputs 5 input:T router_probs:T fc1_experts_weights:T fc1_experts_bias?:T fc2_experts_weights:T fc2_experts_bias?:T fc3_experts_weights?:T fc3_experts_bias?:T outputs 1 output:T types T=bf16,f16,f32 attributes activation_alpha:float activation_beta:float activation_type:string k:int normalize_routing_weights:int swiglu_fusion:int swiglu_limit:float use_sparse_mixer:int
  kernel T=f32
)"},
{"Mod", "ai.onnx", R"(
schema 10 inputs 2 A:T B:T outputs 1 C:T types T=ints,floats attributes fmod:int
  kernel T=ints,floats
schema 13 inputs 2 A:T B:T outputs 1 C:T types T=ints,floats,bf16 attributes fmod:int
  kernel T=ints,floats
changes 28
)"},
{"Mul", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats attributes axis:int broadcast:int consumed_inputs:ints
schema 6 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64 attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 13 inputs 2 A:T B:T outputs 1 C:T types T=floats,bf16,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 14 inputs 2 A:T B:T outputs 1 C:T types T=ints,floats,bf16
  kernel T=ints,f32,f64
)"},
{"MulInteger", "com.microsoft", R"(
schema 1 inputs 3 A:T A_zero_point?:T B:T B_zero_point?:T outputs 1 C:T1 types T=i8,u8 T1=i32
)"},
{"MultiHeadAttention", "com.microsoft", R"(
schema 1 inputs 1 query:T key?:T value?:T bias?:T key_padding_mask?:M attention_bias?:T past_key?:T past_value?:T past_sequence_length?:M cache_indirection?:M outputs 1 output:T present_key?:T present_value?:T qk?:QK types T=bf16,f16,f32 M=i32 QK=bf16,f16,f32 attributes mask_filter_value:float num_heads!:int scale:float unidirectional:int
  kernel T=f32
)"},
{"MultilevelCropAndResize_TRT", "ai.onnx", R"(
schema 1 inputs 5 boxes:T feature_map_0:T feature_map_1:T feature_map_2:T feature_map_3:T outputs 1 patches:T types T=f32 attributes image_size!:ints plugin_version!:string pooled_size!:int
)"},
{"Multinomial", "ai.onnx", R"(
schema 7 inputs 1 input:T1 outputs 1 output:T2 types T1=floats T2=i32,i64 attributes dtype:int sample_size:int seed:float
  kernel T1=f32 T2=i32,i64
schema 22 inputs 1 input:T1 outputs 1 output:T2 types T1=floats,bf16 T2=i32,i64 attributes dtype:int sample_size:int seed:float
)"},
{"MurmurHash3", "com.microsoft", R"(
schema 1 inputs 1 X:T1 outputs 1 Y:T2 types T1=f32,f64,i32,i64,string,u32,u64 T2=i32,u32 attributes positive:int seed:int
  kernel T1=f32,f64,i32,i64,string,u32,u64 T2=i32,u32
)"},
{"NGramRepeatBlock", "com.microsoft", R"(
schema 1 inputs 2 input_ids:Tid scores:T outputs 1 scores_out:T types Tid=i64 T=f32 attributes ngram_size!:int
  kernel T=f32 Tid=i64
)"},
{"Neg", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats,i16,i32,i64,i8
  kernel T=f32,f64,i16,i32,i64,i8
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16,i16,i32,i64,i8
  kernel T=f32,f64,i16,i32,i64,i8
)"},
{"NegativeLogLikelihoodLoss", "ai.onnx", R"(
schema 12 inputs 2 input:T target:Tind weight?:T outputs 1 loss:T types T=floats Tind=i32,i64 attributes ignore_index:int reduction:string
  expands
  body 12 12 2 up T=floats Tind=i32,i64
schema 13 inputs 2 input:T target:Tind weight?:T outputs 1 loss:T types T=floats Tind=i32,i64 attributes ignore_index:int reduction:string
  expands
  body 13 21 2 up T=floats Tind=i32,i64
schema 22 inputs 2 input:T target:Tind weight?:T outputs 1 loss:T types T=floats,bf16 Tind=i32,i64 attributes ignore_index:int reduction:string
  expands
  body 22 26 2 up T=floats Tind=i32,i64
)"},
{"NhwcConv", "com.microsoft", R"(
schema 1 inputs 2 X:T W:T B?:T outputs 1 Y:T types T=floats attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
)"},
{"NhwcFusedConv", "com.microsoft", R"(
schema 1 inputs 2 X:T W:T B?:T Z?:T outputs 1 Y:T types T=f16 attributes activation:string activation_params:floats auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
)"},
{"NhwcMaxPool", "com.microsoft", R"(
schema 1 inputs 1 x:T outputs 1 y:T types T=i8,u8 attributes auto_pad:string ceil_mode:int dilations:ints kernel_shape!:ints pads:ints strides:ints
  kernel T=i8,u8
)"},
{"NonMaxSuppression", "ai.onnx", R"(
schema 10 inputs 2 boxes:f32 scores:f32 max_output_boxes_per_class?:i64 iou_threshold?:f32 score_threshold?:f32 outputs 1 selected_indices:i64 types attributes center_point_box:int
  kernel
schema 11 inputs 2 boxes:f32 scores:f32 max_output_boxes_per_class?:i64 iou_threshold?:f32 score_threshold?:f32 outputs 1 selected_indices:i64 types attributes center_point_box:int
  kernel
)"},
{"NonZero", "ai.onnx", R"(
schema 9 inputs 1 X:T outputs 1 Y:i64 types T=ints,floats,others
  kernel T=boolean,f32,i32,i64,u8
schema 13 inputs 1 X:T outputs 1 Y:i64 types T=ints,floats,others,bf16
  kernel T=boolean,f32,i32,i64,u8
)"},
{"Normalizer", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64 attributes norm:string
  kernel T=f32,f64,i32,i64
)"},
{"Not", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=boolean
  kernel T=boolean
)"},
{"OneHot", "ai.onnx", R"(
schema 9 inputs 3 indices:T1 depth:T2 values:T3 outputs 1 output:T3 types T1=ints,floats T2=ints,floats T3=ints,floats,others attributes axis:int
  kernel T1=f32,i32,i64 T2=f32 T3=f32
  kernel T1=f32,i64 T2=i64 T3=i64,string
  kernel T1=i32,i64 T2=i32 T3=f32
  kernel T1=i64 T2=f32 T3=i32
  kernel T1=i64 T2=i64 T3=f32
schema 11 inputs 3 indices:T1 depth:T2 values:T3 outputs 1 output:T3 types T1=ints,floats T2=ints,floats T3=ints,floats,others attributes axis:int
  kernel T1=f32,i32,i64 T2=f32 T3=f32
  kernel T1=f32,i64 T2=i64 T3=i64,string
  kernel T1=i32,i64 T2=i32 T3=f32
  kernel T1=i64 T2=f32 T3=i32
  kernel T1=i64 T2=i64 T3=f32
changes 28
)"},
{"OneHotEncoder", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64,string attributes cats_int64s:ints cats_strings:strings zeros:int
  kernel T=f32,f64,i64,string
)"},
{"Optional", "ai.onnx", R"(
schema 15 inputs 0 input?:V outputs 1 output:O types V=ints,floats,others,seq.ints,seq.floats,seq.others O=optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others attributes type:type_proto
  kernel O=optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string V=ints,floats,bf16,boolean,string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
changes 28
)"},
{"OptionalGetElement", "ai.onnx", R"(
schema 15 inputs 1 input:O outputs 1 output:V types O=optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others V=ints,floats,others,seq.ints,seq.floats,seq.others
  kernel O=optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string V=ints,floats,bf16,boolean,string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
schema 18 inputs 1 input:O outputs 1 output:V types O=ints,floats,others,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others V=ints,floats,others,seq.ints,seq.floats,seq.others
  kernel O=ints,floats,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string V=ints,floats,bf16,boolean,string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
changes 28
)"},
{"OptionalHasElement", "ai.onnx", R"(
schema 15 inputs 1 input:O outputs 1 output:B types O=optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others B=boolean
  kernel B=boolean O=optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string
schema 18 inputs 0 input?:O outputs 1 output:B types O=ints,floats,others,optional.ints,optional.floats,optional.others,optional.seq.ints,optional.seq.floats,optional.seq.others,seq.ints,seq.floats,seq.others B=boolean
  kernel B=boolean O=ints,floats,bf16,boolean,string,optional.ints,optional.floats,optional.bf16,optional.boolean,optional.string,optional.seq.ints,optional.seq.floats,optional.seq.bf16,optional.seq.boolean,optional.seq.string,seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
changes 28
)"},
{"Or", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean T1=boolean attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean T1=boolean
  kernel T=boolean T1=boolean
)"},
{"PRelu", "ai.onnx", R"(
schema 1 inputs 2 X:T slope:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 2 X:T slope:T outputs 1 Y:T types T=floats
schema 7 inputs 2 X:T slope:T outputs 1 Y:T types T=floats
  kernel T=f32
schema 9 inputs 2 X:T slope:T outputs 1 Y:T types T=floats,i32,i64,u32,u64
  kernel T=f32
schema 16 inputs 2 X:T slope:T outputs 1 Y:T types T=floats,bf16,i32,i64,u32,u64
  kernel T=f32
  expands
  body 16 18 2 up T=f16,f64,i32,i64
  body 19 26 2 up T=f16
)"},
{"PackedAttention", "com.microsoft", R"(
schema 1 inputs 5 input:T weights:T bias:T token_offset:M cumulative_sequence_length:M attention_bias?:T outputs 1 output:T types T=f16,f32 M=i32 attributes num_heads!:int qkv_hidden_sizes:ints scale:float
)"},
{"PackedMultiHeadAttention", "com.microsoft", R"(
schema 1 inputs 6 query:T key?:T value?:T bias?:T token_offset:M cumulative_sequence_length:M attention_bias?:T outputs 1 output:T types T=f16,f32 M=i32 attributes mask_filter_value:float num_heads!:int scale:float
)"},
{"Pad", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 output:T types T=floats attributes mode:string paddings!:ints value:float
schema 2 inputs 1 data:T outputs 1 output:T types T=floats attributes mode:string pads!:ints value:float
  kernel T=f32,f64
schema 11 inputs 2 data:T pads:i64 constant_value?:T outputs 1 output:T types T=ints,floats attributes mode:string
  kernel T=f32,f64,i32,i64,i8,u32,u64,u8
schema 13 inputs 2 data:T pads:i64 constant_value?:T outputs 1 output:T types T=ints,floats,others,bf16 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
schema 18 inputs 2 data:T pads:i64 constant_value?:T axes?:Tind outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
schema 19 inputs 2 data:T pads:i64 constant_value?:T axes?:Tind outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
schema 21 inputs 2 data:T pads:i64 constant_value?:T axes?:Tind outputs 1 output:T types T=ints,floats,float8s,others,bf16,i4,u4 Tind=i32,i64 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
schema 23 inputs 2 data:T pads:i64 constant_value?:T axes?:Tind outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 Tind=i32,i64 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
schema 24 inputs 2 data:T pads:i64 constant_value?:T axes?:Tind outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 Tind=i32,i64 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
schema 25 inputs 2 data:T pads:i64 constant_value?:T axes?:Tind outputs 1 output:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 Tind=i32,i64 attributes mode:string
  kernel T=boolean,f32,f64,i32,i64,i8,u32,u64,u8
)"},
{"Pad", "com.microsoft", R"(
schema 1 inputs 2 data:T pads:i64 value?:T outputs 1 output:T types T=floats attributes mode:string
  kernel T=f32
)"},
{"PagedAttention", "com.microsoft", R"(
schema 1 inputs 8 query:T key?:T value?:T key_cache:T value_cache:T cumulative_sequence_length:S past_seqlens:S block_table:S cos_cache?:T sin_cache?:T outputs 1 output:T key_cache_out?:T value_cache_out?:T types T=bf16,f16 S=i32 attributes do_rotary:int kv_num_heads!:int local_window_size:int num_heads!:int rotary_interleaved:int scale:float softcap:float
)"},
{"ParametricSoftplus", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats open attributes alpha:float beta:float
  kernel T=f32
schema 10 removed
)"},
{"Pow", "ai.onnx", R"(
schema 1 inputs 2 X:T Y:T outputs 1 Z:T types T=floats attributes axis:int broadcast:int
schema 7 inputs 2 X:T Y:T outputs 1 Z:T types T=floats
  kernel T=f32,f64
schema 12 inputs 2 X:T Y:T1 outputs 1 Z:T types T=floats,i32,i64 T1=ints,floats
  kernel T=f32,f64,i32,i64 T1=f32,f64,i32,i64
schema 13 inputs 2 X:T Y:T1 outputs 1 Z:T types T=floats,bf16,i32,i64 T1=ints,floats
  kernel T=f32,f64,i32,i64 T1=f32,f64,i32,i64
schema 15 inputs 2 X:T Y:T1 outputs 1 Z:T types T=floats,bf16,i32,i64 T1=ints,floats,bf16
  kernel T=f32,f64,i32,i64 T1=f32,f64,i32,i64
)"},
{"PyramidROIAlign_TRT", "ai.onnx", R"(
schema 1 inputs 5 boxes:T feature_map_0:T feature_map_1:T feature_map_2:T feature_map_3:T outputs 1 patches:T types T=f32 attributes plugin_version!:string pooled_size!:int
)"},
{"QAttention", "com.microsoft", R"(
schema 1 inputs 5 input:T1 weight:T2 bias:T3 input_scale:T3 weight_scale:T3 mask_index?:T4 input_zero_point?:T1 weight_zero_point?:T2 past?:T3 outputs 1 output:T3 present?:T3 types T1=i8,u8 T2=i8,u8 T3=f16,f32 T4=i32 attributes do_rotary:int mask_filter_value:float num_heads!:int past_present_share_buffer:int scale:float unidirectional:int
  kernel T1=u8 T2=i8,u8 T3=f32 T4=i32
)"},
{"QEmbedLayerNormalization", "com.microsoft", R"(
schema 1 inputs 18 input_ids:T1 segment_ids?:T1 word_embedding_quant:T2 position_embedding_quant:T2 segment_embedding?:T2 gamma_quant:T2 beta_quant:T2 mask?:T1 word_embedding_scale:T position_embedding_scale:T segment_embedding_scale?:T gamma_scale:T beta_scale:T word_embedding_zero_point:T2 position_embedding_zero_point:T2 segment_embedding_zero_point?:T2 gamma_zero_point:T2 beta_zero_point:T2 outputs 2 layernorm_out:T mask_index_out:T1 types T1=i32 T2=i8,u8 T=f32 attributes epsilon:float
  kernel T=f32
)"},
{"QGemm", "com.microsoft", R"(
schema 1 inputs 6 A:TA a_scale:T a_zero_point:TA B:TB b_scale:T b_zero_point:TB C?:TC y_scale?:T y_zero_point?:TYZ outputs 1 Y:TY types TA=i8,u8 T=f32 TB=i8,u8 TC=i32 TYZ=i8,u8 TY=f32,i8,u8 attributes alpha:float transA:int transB:int
  kernel T=f32 TA=i8 TB=i8 TC=i32 TY=f32,i8 TYZ=i8
  kernel T=f32 TA=u8 TB=i8,u8 TC=i32 TY=f32,u8 TYZ=u8
)"},
{"QLinearAdd", "com.microsoft", R"(
schema 1 inputs 7 A:T A_scale:f32 A_zero_point?:T B:T B_scale:f32 B_zero_point?:T C_scale:f32 C_zero_point?:T outputs 1 C:T types T=i8,u8
  kernel T=i8,u8
)"},
{"QLinearAveragePool", "com.microsoft", R"(
schema 1 inputs 4 X:T x_scale:f32 x_zero_point?:T y_scale:f32 y_zero_point?:T outputs 1 Y:T types T=i8,u8 attributes auto_pad:string ceil_mode:int channels_last:int count_include_pad:int kernel_shape!:ints pads:ints strides:ints
  kernel
)"},
{"QLinearAveragePool", "com.ms.internal.nhwc", R"(
schema 1 inputs 4 X:T x_scale:f32 x_zero_point?:T y_scale:f32 y_zero_point?:T outputs 1 Y:T types T=i8,u8 attributes auto_pad:string ceil_mode:int channels_last:int count_include_pad:int kernel_shape!:ints pads:ints strides:ints
)"},
{"QLinearConcat", "com.microsoft", R"(
schema 1 inputs 3 Y_scale:TF Y_zero_point:T8 inputs**:TV outputs 1 Y:T8 types TF=f32 T8=i8,u8 TV=f32,i8,u8 attributes axis!:int
  kernel
)"},
{"QLinearConv", "ai.onnx", R"(
schema 10 inputs 8 x:T1 x_scale:f32 x_zero_point:T1 w:T2 w_scale:f32 w_zero_point:T2 y_scale:f32 y_zero_point:T3 B?:T4 outputs 1 y:T3 types T1=i8,u8 T2=i8,u8 T3=i8,u8 T4=i32 attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T1=i8 T2=i8 T3=i8 T4=i32
  kernel T1=u8 T2=i8,u8 T3=u8 T4=i32
)"},
{"QLinearConv", "com.microsoft", R"(
schema 1 inputs 8 x:T1 x_scale:f32 x_zero_point:T1 w:T2 w_scale:f32 w_zero_point:T2 y_scale:f32 y_zero_point:T3 B?:T4 outputs 1 y:T3 types T1=i8,u8 T2=i8,u8 T3=i8,u8 T4=i32 attributes auto_pad:string channels_last:int dilations:ints group:int kernel_shape:ints pads:ints strides:ints
  kernel T1=i8 T2=i8 T3=i8 T4=i32
  kernel T1=u8 T2=i8,u8 T3=u8 T4=i32
)"},
{"QLinearConv", "com.ms.internal.nhwc", R"(
schema 10 inputs 8 x:T1 x_scale:f32 x_zero_point:T1 w:T2 w_scale:f32 w_zero_point:T2 y_scale:f32 y_zero_point:T3 B?:T4 outputs 1 y:T3 types T1=i8,u8 T2=i8,u8 T3=i8,u8 T4=i32 attributes auto_pad:string dilations:ints group:int kernel_shape:ints pads:ints strides:ints
)"},
{"QLinearConvTranspose", "com.ms.internal.nhwc", R"(
schema 1 inputs 8 x:T1 x_scale:f32 x_zero_point:T1 w:T2 w_scale:f32 w_zero_point:T2 y_scale:f32 y_zero_point:T3 B?:T4 outputs 1 y:T3 types T1=i8,u8 T2=i8,u8 T3=i8,u8 T4=i32 attributes auto_pad:string dilations:ints group:int kernel_shape:ints output_padding:ints output_shape:ints pads:ints strides:ints
)"},
{"QLinearGlobalAveragePool", "com.microsoft", R"(
schema 1 inputs 5 X:T x_scale:f32 x_zero_point:T y_scale:f32 y_zero_point:T outputs 1 Y:T types T=i8,u8 attributes channels_last:int
  kernel
)"},
{"QLinearLeakyRelu", "com.microsoft", R"(
schema 1 inputs 4 X:T X_scale:f32 X_zero_point?:T Y_scale:f32 Y_zero_point?:T outputs 1 Y:T types T=i8,u8 attributes alpha:float
  kernel T=i8,u8
)"},
{"QLinearMatMul", "ai.onnx", R"(
schema 10 inputs 8 a:T1 a_scale:f32 a_zero_point:T1 b:T2 b_scale:f32 b_zero_point:T2 y_scale:f32 y_zero_point:T3 outputs 1 y:T3 types T1=i8,u8 T2=i8,u8 T3=i8,u8
  kernel T1=i8 T2=i8 T3=i8
  kernel T1=u8 T2=i8,u8 T3=u8
schema 21 inputs 8 a:T1 a_scale:TS a_zero_point:T1 b:T2 b_scale:TS b_zero_point:T2 y_scale:TS y_zero_point:T3 outputs 1 y:T3 types T1=float8s,i8,u8 TS=bf16,f16,f32 T2=float8s,i8,u8 T3=float8s,i8,u8
  kernel T1=i8 T2=i8 T3=i8 TS=f32
  kernel T1=u8 T2=i8,u8 T3=u8 TS=f32
)"},
{"QLinearMul", "com.microsoft", R"(
schema 1 inputs 7 A:T A_scale:f32 A_zero_point?:T B:T B_scale:f32 B_zero_point?:T C_scale:f32 C_zero_point?:T outputs 1 C:T types T=i8,u8
  kernel T=i8,u8
)"},
{"QLinearReduceMean", "com.microsoft", R"(
schema 1 inputs 4 data:T data_scale:f32 data_zero_point?:T reduced_scale:f32 reduced_zero_point?:T outputs 1 reduced:T types T=i8,u8 attributes axes!:ints keepdims!:int
)"},
{"QLinearSigmoid", "com.microsoft", R"(
schema 1 inputs 4 X:T X_scale:f32 X_zero_point?:T Y_scale:f32 Y_zero_point?:T outputs 1 Y:T types T=i8,u8
  kernel T=i8,u8
)"},
{"QLinearSoftmax", "com.microsoft", R"(
schema 1 inputs 5 X:T X_scale:f32 x_zero_point?:T y_scale:f32 y_zero_point:T outputs 1 Y:T types T=i8,u8 attributes axis:int opset!:int
  kernel T=i8,u8
)"},
{"QLinearWhere", "com.microsoft", R"(
schema 1 inputs 9 condition:B X:T x_scale:TF x_zero_point:T Y:T y_scale:TF y_zero_point:T z_scale:TF z_zero_point:T outputs 1 Z:T types B=boolean T=i8,u8 TF=f32
  kernel T=i8,u8
)"},
{"QMoE", "com.microsoft", R"(
schema 1 inputs 7 input:T router_probs:T fc1_experts_weights:T1 fc1_scales:T2 fc1_experts_bias?:T fc2_experts_weights:T1 fc2_scales:T2 fc2_experts_bias?:T fc3_experts_weights?:T1 fc3_scales?:T2 fc3_experts_bias?:T fc1_zero_points?:T1 fc2_zero_points?:T1 fc3_zero_points?:T1 router_weights?:T outputs 1 output:T types T=bf16,f16,f32 T1=u8 T2=bf16,f16,f32 attributes activation_alpha:float activation_beta:float activation_type:string block_size:int expert_weight_bits:int k:int normalize_routing_weights:int swiglu_fusion:int swiglu_limit:float use_sparse_mixer:int
  kernel T=f16 T1=u8 T2=f16
  kernel T=f32 T1=u8 T2=f32
)"},
{"QOrderedAttention", "com.microsoft", R"(
schema 1 inputs 17 input:Q scale_input:S scale_Q_gemm:S scale_K_gemm:S scale_V_gemm:S Q_weight:Q K_weight:Q V_weight:Q scale_Q_weight:S scale_K_weight:S scale_V_weight:S Q_bias:S K_bias:S V_bias:S scale_QKT_gemm?:S scale_QKT_softmax?:S scale_values_gemm:S mask_index?:G past?:Q attention_bias?:S outputs 1 output:Q types Q=i8 S=f32 G=i32 attributes num_heads!:int order_input!:int order_output!:int order_weight!:int qkv_hidden_sizes:ints unidirectional:int
)"},
{"QOrderedGelu", "com.microsoft", R"(
schema 1 inputs 3 X:Q scale_X:S scale_Y:S outputs 1 Y:Q types Q=i8 S=f32 attributes order_X:int order_Y:int
)"},
{"QOrderedLayerNormalization", "com.microsoft", R"(
schema 1 inputs 5 X:Q scale_X:S scale:F B?:F scale_Y:S outputs 1 Y:Q types Q=i8 S=f32 F=f16,f32 open attributes axis:int epsilon:float order_X:int order_Y:int
)"},
{"QOrderedLongformerAttention", "com.microsoft", R"(
schema 1 inputs 14 input:Q scale_input:S weight:Q scale_weight:S bias:S scale_bias:S scale_qkv_gemm:S mask:F global_weight:Q scale_global_weight:S global_bias:S scale_global_gemm:S global:G scale_output:S outputs 1 output:Q types Q=i8 S=f32 F=f16 G=i32 attributes num_heads!:int order_global_weight!:int order_input!:int order_output!:int order_weight!:int window!:int
)"},
{"QOrderedMatMul", "com.microsoft", R"(
schema 1 inputs 5 A:Q scale_A:S B:Q scale_B:S scale_Y:S bias?:S C?:Q scale_C?:S outputs 1 Y:Q types Q=i8 S=f32 attributes order_A!:int order_B!:int order_Y!:int
)"},
{"QuantizeBFP", "com.microsoft", R"(
schema 1 inputs 1 x:T1 outputs 3 y:T2 shape:T3 strides:T3 types T1=bf16,f16,f32 T2=u8 T3=i64 attributes bfp_type!:int block_dim:int
)"},
{"QuantizeLinear", "ai.onnx", R"(
schema 10 inputs 2 x:T1 y_scale:f32 y_zero_point?:T2 outputs 1 y:T2 types T1=f32,i32 T2=i8,u8
  kernel T1=f32 T2=i8,u8
schema 13 inputs 2 x:T1 y_scale:f32 y_zero_point?:T2 outputs 1 y:T2 types T1=f32,i32 T2=i8,u8 attributes axis:int
  kernel T1=f32 T2=i8,u8
schema 19 inputs 2 x:T1 y_scale:T1 y_zero_point?:T2 outputs 1 y:T2 types T1=bf16,f16,f32,i32 T2=float8s,i8,u8 attributes axis:int saturate:int
  kernel T1=f16,f32 T2=float8s,i8,u8
schema 21 inputs 2 x:T1 y_scale:T1 y_zero_point?:T2 outputs 1 y:T2 types T1=bf16,f16,f32,i32 T2=float8s,i16,i4,i8,u16,u4,u8 attributes axis:int block_size:int output_dtype:int saturate:int
  kernel T1=f16,f32 T2=float8s,i16,i4,i8,u16,u4,u8
schema 23 inputs 2 x:T1 y_scale:T2 y_zero_point?:T3 outputs 1 y:T3 types T1=bf16,f16,f32,i32 T2=bf16,f16,f32,i32 T3=float8s,f4e2m1,i16,i4,i8,u16,u4,u8 attributes axis:int block_size:int output_dtype:int precision:int saturate:int
  kernel T1=f16,f32 T2=f16,f32 T3=float8s,i16,i4,i8,u16,u4,u8
schema 24 inputs 2 x:T1 y_scale:T2 y_zero_point?:T3 outputs 1 y:T3 types T1=bf16,f16,f32,i32 T2=bf16,f16,f32,f8e8m0,i32 T3=float8s,f4e2m1,i16,i4,i8,u16,u4,u8 attributes axis:int block_size:int output_dtype:int precision:int saturate:int
  kernel T1=f16,f32 T2=f16,f32 T3=float8s,i16,i4,i8,u16,u4,u8
schema 25 inputs 2 x:T1 y_scale:T2 y_zero_point?:T3 outputs 1 y:T3 types T1=bf16,f16,f32,i32 T2=bf16,f16,f32,f8e8m0,i32 T3=float8s,f4e2m1,i16,i2,i4,i8,u16,u2,u4,u8 attributes axis:int block_size:int output_dtype:int precision:int saturate:int
  kernel T1=f16,f32 T2=f16,f32 T3=float8s,i16,i2,i4,i8,u16,u2,u4,u8
changes 28
)"},
{"QuantizeLinear", "com.microsoft", R"(
schema 1 inputs 2 x:T1 y_scale:T1 y_zero_point?:T2 outputs 1 y:T2 types T1=f16,f32 T2=i16,i4,i8,u16,u4,u8 attributes axis:int
  kernel T1=f32 T2=i16,i4,i8,u16,u4,u8
)"},
{"QuantizeWithOrder", "com.microsoft", R"(
schema 1 inputs 2 input:F scale_input:S outputs 1 output:Q types F=f16,f32 S=f32 Q=i8 attributes order_input!:int order_output!:int
)"},
{"QuickGelu", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float
  kernel T=f32
  expands
  body 1 1 1 up T=f16,f64
)"},
{"RMSNormalization", "ai.onnx", R"(
schema 23 inputs 2 X:T scale:V outputs 1 Y:V types T=floats,bf16 V=floats,bf16 attributes axis:int epsilon:float stash_type:int
  kernel T=f16 V=f16
  kernel T=f32 V=f32
  kernel T=f64 V=f64
  expands
)"},
{"RNN", "ai.onnx", R"(
schema 1 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int output_sequence:int
schema 7 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int
  kernel T=f32 T1=i32
schema 14 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int layout:int
  kernel T=f32 T1=i32
schema 22 inputs 3 X:T W:T R:T B?:T sequence_lens?:T1 initial_h?:T outputs 0 Y?:T Y_h?:T types T=floats,bf16 T1=i32 attributes activation_alpha:floats activation_beta:floats activations:strings clip:float direction:string hidden_size:int layout:int
  kernel T=f32 T1=i32
)"},
{"RandomNormal", "ai.onnx", R"(
schema 1 inputs 0 outputs 1 output:T types T=floats attributes dtype:int mean:float scale:float seed:float shape!:ints
  kernel T=f32,f64
schema 22 inputs 0 outputs 1 output:T types T=floats,bf16 attributes dtype:int mean:float scale:float seed:float shape!:ints
)"},
{"RandomNormalLike", "ai.onnx", R"(
schema 1 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,others T2=floats attributes dtype:int mean:float scale:float seed:float
  kernel T1=ints,floats,bf16,boolean,string T2=f32,f64
schema 22 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,others,bf16 T2=floats,bf16 attributes dtype:int mean:float scale:float seed:float
)"},
{"RandomUniform", "ai.onnx", R"(
schema 1 inputs 0 outputs 1 output:T types T=floats attributes dtype:int high:float low:float seed:float shape!:ints
  kernel T=f32,f64
schema 22 inputs 0 outputs 1 output:T types T=floats,bf16 attributes dtype:int high:float low:float seed:float shape!:ints
)"},
{"RandomUniformLike", "ai.onnx", R"(
schema 1 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,others T2=floats attributes dtype:int high:float low:float seed:float
  kernel T1=ints,floats,bf16,boolean,string T2=f32,f64
schema 22 inputs 1 input:T1 outputs 1 output:T2 types T1=ints,floats,others,bf16 T2=floats,bf16 attributes dtype:int high:float low:float seed:float
)"},
{"Range", "ai.onnx", R"(
schema 11 inputs 3 start:T limit:T delta:T outputs 1 output:T types T=f32,f64,i16,i32,i64
  kernel T=f32,f64,i16,i32,i64
  expands
changes 27
)"},
{"Range", "com.microsoft", R"(
schema 1 inputs 2 start:T limit:T delta?:T outputs 1 Y:T types T=f32,f64,i16,i32,i64
  kernel T=f32,f64,i16,i32,i64
)"},
{"Reciprocal", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"ReduceL1", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
  expands
  body 18 26 1 1 T=f16
  body 18 26 2 up T=f16 i64=i64
)"},
{"ReduceL2", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
  expands
  body 18 26 1 1 T=f16
  body 18 26 2 up T=f16 i64=i64
)"},
{"ReduceLogSum", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
  expands
  body 18 26 1 1 T=f16
  body 18 26 2 up T=f16 i64=i64
changes 28
)"},
{"ReduceLogSumExp", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
  expands
  body 18 18 1 1 T=bf16,f16,u32,u64
  body 18 18 2 up T=bf16,f16,u32,u64 i64=i64
  body 19 26 1 1 T=f16
  body 19 26 2 up T=f16 i64=i64
changes 28
)"},
{"ReduceMax", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 12 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,i8,u32,u64,u8 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,i8,u32,u64,u8 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,i8,u32,u64,u8 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 20 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,boolean,i32,i64,i8,u32,u64,u8 attributes keepdims:int noop_with_empty_axes:int
  kernel T=boolean,f32,f64,i32,i64,i8,u8
)"},
{"ReduceMean", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
)"},
{"ReduceMin", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 12 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,i8,u32,u64,u8 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,i8,u32,u64,u8 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,i8,u32,u64,u8 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64,i8,u8
schema 20 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,boolean,i32,i64,i8,u32,u64,u8 attributes keepdims:int noop_with_empty_axes:int
  kernel T=boolean,f32,f64,i32,i64,i8,u8
)"},
{"ReduceProd", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
)"},
{"ReduceSum", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
)"},
{"ReduceSumInteger", "com.microsoft", R"(
schema 1 inputs 1 data:T1 outputs 1 reduced:T2 types T1=i8,u8 T2=i32,u32 attributes axes!:ints keepdims!:int
)"},
{"ReduceSumSquare", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 11 inputs 1 data:T outputs 1 reduced:T types T=floats,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 13 inputs 1 data:T outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes axes:ints keepdims:int
  kernel T=f32,f64,i32,i64
schema 18 inputs 1 data:T axes?:i64 outputs 1 reduced:T types T=floats,bf16,i32,i64,u32,u64 attributes keepdims:int noop_with_empty_axes:int
  kernel T=f32,f64,i32,i64
  expands
  body 18 26 1 1 T=f16
  body 18 26 2 up T=f16 i64=i64
)"},
{"RegexFullMatch", "ai.onnx", R"(
schema 20 inputs 1 X:T1 outputs 1 Y:T2 types T1=string T2=boolean attributes pattern:string
  kernel T1=string T2=boolean
)"},
{"RelativePositionBias", "com.microsoft", R"(
schema 1 inputs 3 bias_table:T query_length:U key_length:U outputs 1 output:T types T=f16,f32 U=i64 attributes is_bidirectional:int max_distance!:int
)"},
{"Relu", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32,f64
schema 14 inputs 1 X:T outputs 1 Y:T types T=floats,bf16,i16,i32,i64,i8
  kernel T=f32,f64,i32,i8
  expands
  body 14 17 1 up T=f16
  body 18 18 1 up T=f16,i64
  body 19 26 1 up T=f16
)"},
{"RemovePadding", "com.microsoft", R"(
schema 1 inputs 2 input:T sequence_token_count:M outputs 4 output:T token_offset:M cumulated_seq_len:M max_seq_len:M types T=f16,f32 M=i32
)"},
{"ReorderInput", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32 attributes channels_last:int
  kernel T=f32
)"},
{"ReorderOutput", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32 attributes channels:int channels_last:int
  kernel T=f32
)"},
{"Reshape", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 reshaped:T types T=floats attributes consumed_inputs:ints shape:ints
  kernel T=ints,floats,bf16,boolean,string
schema 5 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,others
  kernel T=ints,floats,bf16,boolean,string i64=i64
schema 13 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,others,bf16
  kernel T=ints,floats,bf16,boolean,string i64=i64
schema 14 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,others,bf16 attributes allowzero:int
  kernel T=ints,floats,bf16,boolean,string i64=i64
schema 19 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,float8s,others,bf16 attributes allowzero:int
  kernel T=ints,floats,bf16,boolean,string i64=i64
schema 21 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,float8s,others,bf16,i4,u4 attributes allowzero:int
  kernel T=ints,floats,float8s,bf16,boolean,string i64=i64
schema 23 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 attributes allowzero:int
  kernel T=ints,floats,float8s,bf16,boolean,string i64=i64
schema 24 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 attributes allowzero:int
  kernel T=ints,floats,float8s,bf16,boolean,string i64=i64
schema 25 inputs 2 data:T shape:i64 outputs 1 reshaped:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 attributes allowzero:int
  kernel T=ints,floats,float8s,bf16,boolean,string i64=i64
)"},
{"Resize", "ai.onnx", R"(
schema 10 inputs 2 X:T scales:f32 outputs 1 Y:T types T=ints,floats,others attributes mode:string
  kernel T=f32,i32,i8,u8
schema 11 inputs 3 X:T1 roi:T2 scales:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others T2=floats attributes coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float mode:string nearest_mode:string
  kernel T1=f32,i32,i8,u8
schema 13 inputs 1 X:T1 roi?:T2 scales?:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats attributes coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float mode:string nearest_mode:string
  kernel T1=f32,i32,i8,u8
schema 18 inputs 1 X:T1 roi?:T2 scales?:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats attributes antialias:int axes:ints coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float keep_aspect_ratio_policy:string mode:string nearest_mode:string
  kernel T1=f32,i32,i8,u8
schema 19 inputs 1 X:T1 roi?:T2 scales?:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats attributes antialias:int axes:ints coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float keep_aspect_ratio_policy:string mode:string nearest_mode:string
  kernel T1=f32,i32,i8,u8
)"},
{"Resize", "com.ms.internal.nhwc", R"(
schema 11 inputs 3 X:T1 roi:T2 scales:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others T2=floats attributes coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float mode:string nearest_mode:string
schema 13 inputs 1 X:T1 roi?:T2 scales?:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats attributes coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float mode:string nearest_mode:string
schema 18 inputs 1 X:T1 roi?:T2 scales?:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats attributes antialias:int axes:ints coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float keep_aspect_ratio_policy:string mode:string nearest_mode:string
schema 19 inputs 1 X:T1 roi?:T2 scales?:f32 sizes?:i64 outputs 1 Y:T1 types T1=ints,floats,others,bf16 T2=floats attributes antialias:int axes:ints coordinate_transformation_mode:string cubic_coeff_a:float exclude_outside:int extrapolation_value:float keep_aspect_ratio_policy:string mode:string nearest_mode:string
)"},
{"RestorePadding", "com.microsoft", R"(
schema 1 inputs 2 input:T token_offset:M outputs 1 output:T types T=f16,f32 M=i32
)"},
{"ReverseSequence", "ai.onnx", R"(
schema 10 inputs 2 input:T sequence_lens:i64 outputs 1 Y:T types T=ints,floats,others attributes batch_axis:int time_axis:int
  kernel T=ints,floats,bf16,boolean,string
changes 28
)"},
{"Rfft", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes normalized:int onesided:int signal_ndim:int
)"},
{"RoiAlign", "ai.onnx", R"(
schema 10 inputs 3 X:T1 rois:T1 batch_indices:T2 outputs 1 Y:T1 types T1=floats T2=i64 attributes mode:string output_height:int output_width:int sampling_ratio:int spatial_scale:float
  kernel T1=f32,f64 T2=i64
schema 16 inputs 3 X:T1 rois:T1 batch_indices:T2 outputs 1 Y:T1 types T1=floats T2=i64 attributes coordinate_transformation_mode:string mode:string output_height:int output_width:int sampling_ratio:int spatial_scale:float
  kernel T1=f32,f64 T2=i64
schema 22 inputs 3 X:T1 rois:T1 batch_indices:T2 outputs 1 Y:T1 types T1=floats,bf16 T2=i64 attributes coordinate_transformation_mode:string mode:string output_height:int output_width:int sampling_ratio:int spatial_scale:float
)"},
{"RotaryEmbedding", "ai.onnx", R"(
schema 23 inputs 3 X:T cos_cache:T sin_cache:T position_ids?:M outputs 1 Y:T types T=bf16,f16,f32 M=i64 attributes interleaved:int num_heads:int rotary_embedding_dim:int
  kernel M=i64 T=f16,f32
  expands
)"},
{"RotaryEmbedding", "com.microsoft", R"(
schema 1 inputs 4 input:T position_ids:M cos_cache:T sin_cache:T outputs 1 output:T types T=bf16,f16,f32 M=i64 attributes interleaved:int is_packed_batching:int num_heads:int rotary_embedding_dim:int scale:float
  kernel M=i64 T=f16,f32
)"},
{"Round", "ai.onnx", R"(
schema 11 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=floats
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=floats
)"},
{"STFT", "ai.onnx", R"(
schema 17 inputs 2 signal:T1 frame_step:T2 window?:T1 frame_length?:T2 outputs 1 output:T1 types T1=floats,bf16 T2=i32,i64 attributes onesided:int
  kernel T1=f32,f64 T2=i32,i64
)"},
{"SVMClassifier", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 2 Y:T2 Z:f32 types T1=f32,f64,i32,i64 T2=i64,string attributes classlabels_ints:ints classlabels_strings:strings coefficients:floats kernel_params:floats kernel_type:string post_transform:string prob_a:floats prob_b:floats rho:floats support_vectors:floats vectors_per_class:ints
  kernel T1=f32,f64,i32,i64 T2=i64,string
)"},
{"SVMRegressor", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64 attributes coefficients:floats kernel_params:floats kernel_type:string n_supports:int one_class:int post_transform:string rho:floats support_vectors:floats
  kernel T=f32
)"},
{"SampleOp", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats,i32,i64,u32,u64
  kernel T=f32
)"},
{"Sampling", "com.microsoft", R"(
schema 1 inputs 2 input_ids:I max_length:I min_length?:I repetition_penalty?:T vocab_mask?:I prefix_vocab_mask?:I attention_mask?:I presence_mask?:I seed?:I outputs 1 sequences:I filtered_logits?:T types I=i32 T=f32 attributes custom:int decoder!:graph decoder_start_token_id:int encoder:graph eos_token_id!:int filter_value:float init_decoder:graph min_tokens_to_keep:int model_type:int no_repeat_ngram_size:int pad_token_id!:int presence_penalty:float temperature:float top_p:float vocab_size:int
  kernel T=f32
)"},
{"Scale", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats open attributes scale:float
  kernel T=f32
schema 10 removed
)"},
{"ScaledTanh", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats open attributes alpha:float beta:float
  kernel T=f32
schema 10 removed
)"},
{"Scaler", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64 attributes offset:floats scale:floats
  kernel T=f32,f64,i32,i64
)"},
{"Scan", "ai.onnx", R"(
schema 8 inputs 2 sequence_lens?:I initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types I=i64 V=ints,floats,others attributes body!:graph directions:ints num_scan_inputs!:int
  kernel I=i64 V=ints,floats,bf16,boolean,string
schema 9 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,others attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,bf16,boolean,string
schema 11 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,others attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,bf16,boolean,string
schema 16 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,others,bf16 attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,bf16,boolean,string
schema 19 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,float8s,others,bf16 attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,float8s,bf16,boolean,string
schema 21 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,float8s,others,bf16,i4,u4 attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,float8s,bf16,boolean,string
schema 23 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,float8s,bf16,boolean,string
schema 24 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,float8s,bf16,boolean,string
schema 25 inputs 1 initial_state_and_scan_inputs**:V outputs 1 final_state_and_scan_outputs**:V types V=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 attributes body!:graph num_scan_inputs!:int scan_input_axes:ints scan_input_directions:ints scan_output_axes:ints scan_output_directions:ints
  kernel V=ints,floats,float8s,bf16,boolean,string
)"},
{"Scatter", "ai.onnx", R"(
schema 9 inputs 3 data:T indices:Tind updates:T outputs 1 output:T types T=ints,floats,others Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 11 removed
)"},
{"ScatterElements", "ai.onnx", R"(
schema 11 inputs 3 data:T indices:Tind updates:T outputs 1 output:T types T=ints,floats,others Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 13 inputs 3 data:T indices:Tind updates:T outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 16 inputs 3 data:T indices:Tind updates:T outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes axis:int reduction:string
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 18 inputs 3 data:T indices:Tind updates:T outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64 attributes axis:int reduction:string
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
changes 29
)"},
{"ScatterND", "ai.onnx", R"(
schema 11 inputs 3 data:T indices:i64 updates:T outputs 1 output:T types T=ints,floats,others
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 3 data:T indices:i64 updates:T outputs 1 output:T types T=ints,floats,others,bf16
  kernel T=ints,floats,bf16,boolean,string
schema 16 inputs 3 data:T indices:i64 updates:T outputs 1 output:T types T=ints,floats,others,bf16 attributes reduction:string
  kernel T=ints,floats,bf16,boolean,string
schema 18 inputs 3 data:T indices:i64 updates:T outputs 1 output:T types T=ints,floats,others,bf16 attributes reduction:string
  kernel T=ints,floats,bf16,boolean,string
changes 29
)"},
{"Selu", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float consumed_inputs:ints gamma:float
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float gamma:float
  kernel T=f32
  expands
  body 6 17 1 up T=f16
  body 18 18 1 up T=f16,f64
  body 19 21 1 up T=f16
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float gamma:float
  kernel T=f32
  expands
  body 22 26 1 up T=f16
)"},
{"SequenceAt", "ai.onnx", R"(
schema 11 inputs 2 input_sequence:S position:I outputs 1 tensor:T types S=seq.ints,seq.floats,seq.others I=i32,i64 T=ints,floats,others
  kernel I=i32,i64 S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string T=ints,floats,bf16,boolean,string
)"},
{"SequenceConstruct", "ai.onnx", R"(
schema 11 inputs 1 inputs*:T outputs 1 output_sequence:S types T=ints,floats,others S=seq.ints,seq.floats,seq.others
  kernel S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string T=ints,floats,bf16,boolean,string
)"},
{"SequenceEmpty", "ai.onnx", R"(
schema 11 inputs 0 outputs 1 output:S types S=seq.ints,seq.floats,seq.others attributes dtype:int
  kernel S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
)"},
{"SequenceErase", "ai.onnx", R"(
schema 11 inputs 1 input_sequence:S position?:I outputs 1 output_sequence:S types S=seq.ints,seq.floats,seq.others I=i32,i64
  kernel I=i32,i64 S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
)"},
{"SequenceInsert", "ai.onnx", R"(
schema 11 inputs 2 input_sequence:S tensor:T position?:I outputs 1 output_sequence:S types S=seq.ints,seq.floats,seq.others T=ints,floats,others I=i32,i64
  kernel I=i32,i64 S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
)"},
{"SequenceLength", "ai.onnx", R"(
schema 11 inputs 1 input_sequence:S outputs 1 length:I types S=seq.ints,seq.floats,seq.others I=i64
  kernel I=i64 S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string
)"},
{"SequenceMap", "ai.onnx", R"(
schema 17 inputs 1 input_sequence:S additional_inputs**:V outputs 1 out_sequence**:S types S=seq.ints,seq.floats,seq.others V=ints,floats,others,seq.ints,seq.floats,seq.others attributes body!:graph
  expands
  body 17 26 1 up S=seq.ints,seq.floats,seq.boolean,seq.string
)"},
{"Shape", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,others T1=i64
  kernel T=ints,floats,bf16,boolean,string T1=i64
schema 13 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,others,bf16 T1=i64
  kernel T=ints,floats,bf16,boolean,string T1=i64
schema 15 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,others,bf16 T1=i64 attributes end:int start:int
  kernel T=ints,floats,bf16,boolean,string T1=i64
schema 19 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,float8s,others,bf16 T1=i64 attributes end:int start:int
  kernel T=ints,floats,bf16,boolean,string T1=i64
schema 21 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,float8s,others,bf16,i4,u4 T1=i64 attributes end:int start:int
  kernel T=ints,floats,float8s,bf16,boolean,string T1=i64
schema 23 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 T1=i64 attributes end:int start:int
  kernel T=ints,floats,float8s,bf16,boolean,string T1=i64
schema 24 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 T1=i64 attributes end:int start:int
  kernel T=ints,floats,float8s,bf16,boolean,string T1=i64
schema 25 inputs 1 data:T outputs 1 shape:T1 types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 T1=i64 attributes end:int start:int
  kernel T=ints,floats,float8s,bf16,boolean,string T1=i64
)"},
{"Shrink", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=ints,floats attributes bias:float lambd:float
  kernel T=ints,floats,bf16
  expands
)"},
{"Sigmoid", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"Sign", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=ints,floats
  kernel T=ints,floats,bf16
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,bf16
  kernel T=ints,floats,bf16
)"},
{"SimplifiedLayerNormalization", "ai.onnx", R"(
schema 1 inputs 2 X:T scale:V outputs 1 Y:V inv_std_var?:U types T=floats,bf16 V=floats,bf16 U=f32,f64 open attributes axis:int epsilon:float stash_type:int
  kernel T=f16 U=f16 V=f16
  kernel T=f32 U=f32 V=f32
  kernel T=f64 U=f64 V=f64
)"},
{"Sin", "ai.onnx", R"(
schema 7 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32,f64
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"Sinh", "ai.onnx", R"(
schema 9 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Size", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,others T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 13 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,others,bf16 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 19 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,float8s,others,bf16 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 21 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,float8s,others,bf16,i4,u4 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 23 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 24 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 25 inputs 1 data:T outputs 1 size:T1 types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
)"},
{"SkipGroupNorm", "com.microsoft", R"(
schema 1 inputs 4 X:T gamma:M beta:M skip:T bias?:T outputs 1 Y:T S?:T types T=f16,f32 M=f16,f32 attributes activation!:int channels_last:int epsilon:float groups!:int
)"},
{"SkipLayerNormalization", "com.microsoft", R"(
schema 1 inputs 3 input:T skip:T gamma:T beta?:T bias?:T outputs 1 output:T mean?:U inv_std_var?:U input_skip_bias_sum?:T types T=bf16,f16,f32 U=f32 attributes epsilon:float
  kernel T=floats
)"},
{"SkipSimplifiedLayerNormalization", "com.microsoft", R"(
schema 1 inputs 3 input:T skip:T gamma:T bias?:T outputs 1 output:T mean?:U inv_std_var?:U input_skip_bias_sum?:T types T=bf16,f16,f32 U=f32 attributes epsilon:float
  kernel T=floats
)"},
{"Slice", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 output:T types T=ints,floats,others attributes axes:ints ends!:ints starts!:ints
  kernel T=ints,floats,bf16,boolean,string
schema 10 inputs 3 data:T starts:Tind ends:Tind axes?:Tind steps?:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 11 inputs 3 data:T starts:Tind ends:Tind axes?:Tind steps?:Tind outputs 1 output:T types T=ints,floats,others Tind=i32,i64
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
schema 13 inputs 3 data:T starts:Tind ends:Tind axes?:Tind steps?:Tind outputs 1 output:T types T=ints,floats,others,bf16 Tind=i32,i64
  kernel T=ints,floats,bf16,boolean,string Tind=i32,i64
)"},
{"Snpe", "com.microsoft", R"(
schema 1 inputs 1 inputs*:T outputs 1 outputs*:T types T=f32,u16,u8 open attributes DLC!:string notes:string snpe_version:string target_device:string
)"},
{"Softmax", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=f32,f64
schema 11 inputs 1 input:T outputs 1 output:T types T=floats attributes axis:int
  kernel T=f32,f64
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16 attributes axis:int
  kernel T=f32,f64
  expands
  body 13 26 1 up T=f16
)"},
{"SoftmaxCrossEntropyLoss", "ai.onnx", R"(
schema 12 inputs 2 scores:T labels:Tind weights?:T outputs 1 output:T log_prob?:T types T=floats Tind=i32,i64 attributes ignore_index:int reduction:string
  expands
  body 12 12 2 up T=floats Tind=i32,i64
schema 13 inputs 2 scores:T labels:Tind weights?:T outputs 1 output:T log_prob?:T types T=floats,bf16 Tind=i32,i64 attributes ignore_index:int reduction:string
  expands
  body 13 26 2 up T=floats Tind=i32,i64
)"},
{"Softplus", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32
  expands
  body 6 17 1 up T=f16
  body 18 18 1 up T=f16,f64
  body 19 21 1 up T=f16
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32
  expands
  body 22 26 1 up T=f16
)"},
{"Softsign", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
  expands
  body 6 17 1 up T=f16
  body 18 18 1 up T=f16,f64
  body 19 21 1 up T=f16
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
  expands
  body 22 26 1 up T=f16
)"},
{"SpaceToDepth", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes blocksize!:int
  kernel T=f32,f64
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16 attributes blocksize!:int
  kernel T=f32,f64
changes 28
)"},
{"SpaceToDepth", "com.ms.internal.nhwc", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=ints,floats,others attributes blocksize!:int
schema 13 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16 attributes blocksize!:int
)"},
{"SparseAttention", "com.microsoft", R"(
schema 1 inputs 9 query:T key?:T value?:T past_key:T past_value:T block_row_indices:M block_col_indices:M total_sequence_length:M key_total_sequence_lengths:M cos_cache?:T sin_cache?:T outputs 3 output:T present_key:T present_value:T types T=bf16,f16,f32 M=i32 attributes do_rotary:int kv_num_heads!:int num_heads!:int rotary_interleaved:int scale:float sparse_block_size!:int
  kernel M=i32 T=f16,f32
)"},
{"SparseToDenseMatMul", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T1 outputs 1 Y:T1 types T=sparse_tensor.f32,sparse_tensor.f64,sparse_tensor.i32,sparse_tensor.i64,sparse_tensor.u32,sparse_tensor.u64 T1=f32,f64,i32,i64,u32,u64 attributes alpha:float transA:int transB:int
  kernel T=sparse_tensor.f32,sparse_tensor.f64,sparse_tensor.i32,sparse_tensor.i64,sparse_tensor.u32,sparse_tensor.u64 T1=f32,f64,i32,i64,u32,u64
)"},
{"Split", "ai.onnx", R"(
schema 1 inputs 1 input:T split?:T outputs 1 outputs...*:T types T=floats attributes axis:int split:ints
schema 2 inputs 1 input:T outputs 1 outputs*:T types T=ints,floats,others attributes axis:int split:ints
  kernel T=ints,floats,bf16,boolean,string
schema 11 inputs 1 input:T outputs 1 outputs*:T types T=ints,floats,others attributes axis:int split:ints
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 1 input:T split?:i64 outputs 1 outputs*:T types T=ints,floats,others,bf16 attributes axis:int
  kernel T=ints,floats,bf16,boolean,string
schema 18 inputs 1 input:T split?:i64 outputs 1 outputs*:T types T=ints,floats,others,bf16 attributes axis:int num_outputs:int
  kernel T=ints,floats,bf16,boolean,string
)"},
{"SplitToSequence", "ai.onnx", R"(
schema 11 inputs 1 input:T split?:I outputs 1 output_sequence:S types T=ints,floats,others I=i32,i64 S=seq.ints,seq.floats,seq.others attributes axis:int keepdims:int
  kernel I=i32,i64 S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string T=floats,boolean,i32,i64,string
schema 24 inputs 1 input:T split?:I outputs 1 output_sequence:S types T=ints,floats,others,bf16 I=i32,i64 S=seq.ints,seq.floats,seq.others,seq.bf16 attributes axis:int keepdims:int
  kernel I=i32,i64 S=seq.ints,seq.floats,seq.bf16,seq.boolean,seq.string T=floats,boolean,i32,i64,string
)"},
{"Sqrt", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 X:T outputs 1 Y:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 X:T outputs 1 Y:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"Squeeze", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 squeezed:T types T=ints,floats,others attributes axes:ints
  kernel T=ints,floats,bf16,boolean,string
schema 11 inputs 1 data:T outputs 1 squeezed:T types T=ints,floats,others attributes axes:ints
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 1 data:T axes?:i64 outputs 1 squeezed:T types T=ints,floats,others,bf16
  kernel T=ints,floats,bf16,boolean,string
schema 21 inputs 1 data:T axes?:i64 outputs 1 squeezed:T types T=ints,floats,float8s,others,bf16,i4,u4
  kernel T=ints,floats,bf16,boolean,string
schema 23 inputs 1 data:T axes?:i64 outputs 1 squeezed:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4
  kernel T=ints,floats,bf16,boolean,string
schema 24 inputs 1 data:T axes?:i64 outputs 1 squeezed:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4
  kernel T=ints,floats,bf16,boolean,string
schema 25 inputs 1 data:T axes?:i64 outputs 1 squeezed:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4
  kernel T=ints,floats,bf16,boolean,string
)"},
{"StringConcat", "ai.onnx", R"(
schema 20 inputs 2 X:T Y:T outputs 1 Z:T types T=string
  kernel T=string
)"},
{"StringNormalizer", "ai.onnx", R"(
schema 10 inputs 1 X:string outputs 1 Y:string types attributes case_change_action:string is_case_sensitive:int locale:string stopwords:strings
  kernel string=string
)"},
{"StringSplit", "ai.onnx", R"(
schema 20 inputs 1 X:T1 outputs 2 Y:T2 Z:T3 types T1=string T2=string T3=i64 attributes delimiter:string maxsplit:int
  kernel T1=string T2=string T3=i64
)"},
{"Sub", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T types T=floats attributes axis:int broadcast:int consumed_inputs:ints
schema 6 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64 attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T types T=floats,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 13 inputs 2 A:T B:T outputs 1 C:T types T=floats,bf16,i32,i64,u32,u64
  kernel T=f32,f64,i32,i64,u32,u64
schema 14 inputs 2 A:T B:T outputs 1 C:T types T=ints,floats,bf16
  kernel T=ints,f32,f64
)"},
{"Sum", "ai.onnx", R"(
schema 1 inputs 1 data_0*:T outputs 1 sum:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 data_0*:T outputs 1 sum:T types T=floats
  kernel T=f32,f64
schema 8 inputs 1 data_0*:T outputs 1 sum:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 data_0*:T outputs 1 sum:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"Swish", "ai.onnx", R"(
schema 24 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float
  expands
  body 24 24 1 up T=floats
)"},
{"Tan", "ai.onnx", R"(
schema 7 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32
schema 22 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32
)"},
{"Tanh", "ai.onnx", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=floats attributes consumed_inputs:ints
schema 6 inputs 1 input:T outputs 1 output:T types T=floats
  kernel T=f32,f64
schema 13 inputs 1 input:T outputs 1 output:T types T=floats,bf16
  kernel T=f32,f64
)"},
{"TensorScatter", "ai.onnx", R"(
schema 24 inputs 2 past_cache:T update:T write_indices?:i64 outputs 1 present_cache:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 attributes axis:int mode:string
  kernel T=ints,floats,bf16,boolean,string
)"},
{"TfIdfVectorizer", "ai.onnx", R"(
schema 9 inputs 1 X:T outputs 1 Y:T1 types T=i32,i64,string T1=f32 attributes max_gram_length!:int max_skip_count!:int min_gram_length!:int mode!:string ngram_counts!:ints ngram_indexes!:ints pool_int64s:ints pool_strings:strings weights:floats
  kernel T=i32,i64,string T1=f32
)"},
{"ThresholdedRelu", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float
  kernel T=f32
schema 10 inputs 1 X:T outputs 1 Y:T types T=floats attributes alpha:float
  kernel T=f32
  expands
  body 10 17 1 up T=f16
  body 18 18 1 up T=f16,f64
  body 19 21 1 up T=f16
schema 22 inputs 1 X:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float
  kernel T=f32
  expands
  body 22 26 1 up T=f16
)"},
{"Tile", "ai.onnx", R"(
schema 1 inputs 3 input:T tiles:T axis:T outputs 1 output:T types T=floats
schema 6 inputs 2 input:T repeats:T1 outputs 1 output:T types T=ints,floats,others T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
schema 13 inputs 2 input:T repeats:T1 outputs 1 output:T types T=ints,floats,others,bf16 T1=i64
  kernel T=ints,boolean,f32,f64,string T1=i64
)"},
{"Tokenizer", "com.microsoft", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=string attributes mark!:int mincharnum!:int pad_value!:string separators:strings tokenexp:string
  kernel T=string
)"},
{"TopK", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 2 Values:T Indices:I types T=floats I=i64 attributes axis:int k!:int
  kernel I=i64 T=f32,f64
schema 10 inputs 2 X:T K:i64 outputs 2 Values:T Indices:I types T=floats I=i64 attributes axis:int
  kernel I=i64 T=f32,f64
schema 11 inputs 2 X:T K:i64 outputs 2 Values:T Indices:I types T=ints,floats I=i64 attributes axis:int largest:int sorted:int
  kernel I=i64 T=f32,f64,i16,i32,i64,i8,u8
schema 24 inputs 2 X:T K:i64 outputs 2 Values:T Indices:I types T=ints,floats,bf16 I=i64 attributes axis:int largest:int sorted:int
  kernel I=i64 T=f32,f64,i16,i32,i64,i8,u8
)"},
{"TorchEmbedding", "com.microsoft", R"(
schema 1 inputs 2 weight:T indices:i64 padding_idx?:i64 scale_grad_by_freq?:boolean outputs 1 Y:T types T=ints,floats,bf16
)"},
{"Transpose", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 transposed:T types T=ints,floats,others attributes perm:ints
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 1 data:T outputs 1 transposed:T types T=ints,floats,others,bf16 attributes perm:ints
  kernel T=ints,floats,bf16,boolean,string
schema 21 inputs 1 data:T outputs 1 transposed:T types T=ints,floats,float8s,others,bf16,i4,u4 attributes perm:ints
  kernel T=ints,floats,float8s,bf16,boolean,i4,string,u4
schema 23 inputs 1 data:T outputs 1 transposed:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4 attributes perm:ints
  kernel T=ints,floats,float8s,bf16,boolean,i4,string,u4
schema 24 inputs 1 data:T outputs 1 transposed:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4 attributes perm:ints
  kernel T=ints,floats,float8s,bf16,boolean,i4,string,u4
schema 25 inputs 1 data:T outputs 1 transposed:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4 attributes perm:ints
  kernel T=ints,floats,float8s,bf16,boolean,i2,i4,string,u2,u4
)"},
{"TransposeMatMul", "com.microsoft", R"(
schema 1 inputs 2 A:T B:T outputs 1 Y:T types T=floats,bf16 attributes alpha:float transA:int transB:int
  kernel T=f32
)"},
{"TreeEnsemble", "ai.onnx.ml", R"(
schema 5 inputs 1 X:T outputs 1 Y:T types T=floats attributes aggregate_function:int leaf_targetids!:ints leaf_weights!:tensor membership_values:tensor n_targets:int nodes_falseleafs!:ints nodes_falsenodeids!:ints nodes_featureids!:ints nodes_hitrates:tensor nodes_missing_value_tracks_true:ints nodes_modes!:tensor nodes_splits!:tensor nodes_trueleafs!:ints nodes_truenodeids!:ints post_transform:int tree_roots!:ints
  kernel T=f32,f64
)"},
{"TreeEnsembleClassifier", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T1 outputs 2 Y:T2 Z:f32 types T1=f32,f64,i32,i64 T2=i64,string attributes base_values:floats class_ids:ints class_nodeids:ints class_treeids:ints class_weights:floats classlabels_int64s:ints classlabels_strings:strings nodes_falsenodeids:ints nodes_featureids:ints nodes_hitrates:floats nodes_missing_value_tracks_true:ints nodes_modes:strings nodes_nodeids:ints nodes_treeids:ints nodes_truenodeids:ints nodes_values:floats post_transform:string
  kernel T1=f32,f64,i32,i64 T2=i64,string
schema 3 inputs 1 X:T1 outputs 2 Y:T2 Z:f32 types T1=f32,f64,i32,i64 T2=i64,string attributes base_values:floats base_values_as_tensor:tensor class_ids:ints class_nodeids:ints class_treeids:ints class_weights:floats class_weights_as_tensor:tensor classlabels_int64s:ints classlabels_strings:strings nodes_falsenodeids:ints nodes_featureids:ints nodes_hitrates:floats nodes_hitrates_as_tensor:tensor nodes_missing_value_tracks_true:ints nodes_modes:strings nodes_nodeids:ints nodes_treeids:ints nodes_truenodeids:ints nodes_values:floats nodes_values_as_tensor:tensor post_transform:string
  kernel T1=f32,f64,i32,i64 T2=i64,string
schema 5 removed
)"},
{"TreeEnsembleRegressor", "ai.onnx.ml", R"(
schema 1 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64 attributes aggregate_function:string base_values:floats n_targets:int nodes_falsenodeids:ints nodes_featureids:ints nodes_hitrates:floats nodes_missing_value_tracks_true:ints nodes_modes:strings nodes_nodeids:ints nodes_treeids:ints nodes_truenodeids:ints nodes_values:floats post_transform:string target_ids:ints target_nodeids:ints target_treeids:ints target_weights:floats
  kernel T=f32,f64
schema 3 inputs 1 X:T outputs 1 Y:f32 types T=f32,f64,i32,i64 attributes aggregate_function:string base_values:floats base_values_as_tensor:tensor n_targets:int nodes_falsenodeids:ints nodes_featureids:ints nodes_hitrates:floats nodes_hitrates_as_tensor:tensor nodes_missing_value_tracks_true:ints nodes_modes:strings nodes_nodeids:ints nodes_treeids:ints nodes_truenodeids:ints nodes_values:floats nodes_values_as_tensor:tensor post_transform:string target_ids:ints target_nodeids:ints target_treeids:ints target_weights:floats target_weights_as_tensor:tensor
  kernel T=f32,f64
schema 5 removed
)"},
{"Trilu", "ai.onnx", R"(
schema 14 inputs 1 input:T k?:i64 outputs 1 output:T types T=ints,floats,others,bf16 attributes upper:int
  kernel T=boolean,f32,f64,i64
)"},
{"Trilu", "com.microsoft", R"(
schema 1 inputs 1 X:T k?:i64 outputs 1 Y:T types T=ints,floats,bf16,boolean attributes upper:int
  kernel T=f32,f64,i64
)"},
{"UnfoldTensor", "com.microsoft", R"(
schema 1 inputs 1 input:T outputs 1 output:T types T=ints,floats,others,bf16 attributes dim:int size!:int step:int
  kernel T=ints,floats,bf16,boolean,string
)"},
{"Unique", "ai.onnx", R"(
schema 11 inputs 1 X:T outputs 1 Y:T indices?:i64 inverse_indices?:i64 counts?:i64 types T=ints,floats,others attributes axis:int sorted:int
  kernel T=f32,f64,i64,i8,string
changes 28
)"},
{"Unique", "com.microsoft", R"(
schema 1 inputs 1 x:T outputs 3 y:T idx:i64 counts:i64 types T=ints,floats,others
  kernel T=f32
)"},
{"Unsqueeze", "ai.onnx", R"(
schema 1 inputs 1 data:T outputs 1 expanded:T types T=ints,floats,others attributes axes!:ints
  kernel T=ints,floats,bf16,boolean,string
schema 11 inputs 1 data:T outputs 1 expanded:T types T=ints,floats,others attributes axes!:ints
  kernel T=ints,floats,bf16,boolean,string
schema 13 inputs 2 data:T axes:i64 outputs 1 expanded:T types T=ints,floats,others,bf16
  kernel T=ints,floats,bf16,boolean,string
schema 21 inputs 2 data:T axes:i64 outputs 1 expanded:T types T=ints,floats,float8s,others,bf16,i4,u4
  kernel T=ints,floats,bf16,boolean,string
schema 23 inputs 2 data:T axes:i64 outputs 1 expanded:T types T=ints,floats,float8s,others,bf16,f4e2m1,i4,u4
  kernel T=ints,floats,bf16,boolean,string
schema 24 inputs 2 data:T axes:i64 outputs 1 expanded:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i4,u4
  kernel T=ints,floats,bf16,boolean,string
schema 25 inputs 2 data:T axes:i64 outputs 1 expanded:T types T=ints,floats,float8s,others,bf16,f4e2m1,f8e8m0,i2,i4,u2,u4
  kernel T=ints,floats,bf16,boolean,string
)"},
{"Upsample", "ai.onnx", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=floats,boolean,i32,i64 attributes height_scale!:float mode:string width_scale!:float
schema 7 inputs 1 X:T outputs 1 Y:T types T=ints,floats,others attributes mode:string scales!:floats
  kernel T=f32,i32,i8,u8
schema 9 inputs 2 X:T scales:f32 outputs 1 Y:T types T=ints,floats,others attributes mode:string
  kernel T=f32,i32,i8,u8
schema 10 removed
)"},
{"Upsample", "com.microsoft.nchwc", R"(
schema 1 inputs 1 X:T outputs 1 Y:T types T=f32 attributes coordinate_transformation_mode:string mode:string scales:ints
  kernel T=f32
)"},
{"Where", "ai.onnx", R"(
schema 9 inputs 3 condition:B X:T Y:T outputs 1 output:T types B=boolean T=ints,floats,others
  kernel T=f32,f64,i32,i64,string,u8
schema 16 inputs 3 condition:B X:T Y:T outputs 1 output:T types B=boolean T=ints,floats,others,bf16
  kernel T=f32,f64,i32,i64,string,u8
)"},
{"WhisperBeamSearch", "com.microsoft", R"(
schema 1 inputs 5 input_ids:F max_length:I min_length?:I num_beams:I num_return_sequences:I length_penalty?:T repetition_penalty?:T vocab_mask?:M prefix_vocab_mask?:M attention_mask?:I decoder_input_ids?:I logits_processor?:I cross_qk_layer_head?:I extra_decoding_ids?:I temperature?:T outputs 1 sequences:I sequences_scores?:T scores?:T cross_qk?:V non_speech_probs?:T types F=f16,f32,i32 I=i32 T=f16,f32 M=i32 V=f32 attributes beginning_timestamp_token_id:int decoder!:graph decoder_output_cross_qk:int decoder_start_token_id:int early_stopping:int encoder:graph eos_token_id!:int init_decoder:graph model_type:int no_repeat_ngram_size:int no_speech_token_id:int no_timestamps_token_id:int pad_token_id!:int start_of_lm_token_id:int transcribe_token_id:int translate_token_id:int vocab_size:int
  kernel T=f32
)"},
{"WordConvEmbedding", "com.microsoft", R"(
schema 1 inputs 4 Sequence:T W:T1 B:T1 C:T1 outputs 1 Y:T1 types T=i32 T1=f32 attributes char_embedding_size:int conv_window_size:int embedding_size:int
  kernel T=i32 T1=f32
)"},
{"Xor", "ai.onnx", R"(
schema 1 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean T1=boolean attributes axis:int broadcast:int
schema 7 inputs 2 A:T B:T outputs 1 C:T1 types T=boolean T1=boolean
  kernel T=boolean T1=boolean
)"},
{"ZipMap", "ai.onnx.ml", R"(
schema 1 inputs 1 X:f32 outputs 1 Z:T types T=seq.map.i64.f32,seq.map.string.f32 attributes classlabels_int64s:ints classlabels_strings:strings
  kernel T=seq.map.i64.f32,seq.map.string.f32
)"},
};
