# Every dtype that a file can hold. dtypes.md explains the kinds.
#   size:     bytes of one element
#   storage:  its class, in the module torch. Without one, it is saved by _rebuild_tensor_v3
#   cpp_storage: its class in a TorchScript archive, if it has no storage
#   only_in_modules: torch.save cannot save it
#   float:    bits of the exponent and of the fraction, the exponent's bias, and how NaN is spelt
#   part:     the dtype of a complex number's two parts
#   per_byte: how many values one byte holds, where sizes count values
#   since:    the first release of releases.yaml that saves it, where that is after 2.13.0
#   export:   its number in a .pt2 export, if an export can hold it
#   feature:  what an implementation claims in order to read it

- {name: float64, kind: float, size: 8, storage: DoubleStorage, float: {exponent: 11, fraction: 52, bias: 1023, nan: ieee}, export: 8, feature: tensors.dtype.float64}
- {name: float32, kind: float, size: 4, storage: FloatStorage, float: {exponent: 8, fraction: 23, bias: 127, nan: ieee}, export: 7, feature: tensors}
- {name: float16, kind: float, size: 2, storage: HalfStorage, float: {exponent: 5, fraction: 10, bias: 15, nan: ieee}, export: 6, feature: tensors.dtype.float16}
- {name: bfloat16, kind: float, size: 2, storage: BFloat16Storage, float: {exponent: 8, fraction: 7, bias: 127, nan: ieee}, export: 13, feature: tensors.dtype.bfloat16}
- {name: int64, kind: int, size: 8, storage: LongStorage, export: 5, feature: tensors}
- {name: int32, kind: int, size: 4, storage: IntStorage, export: 4, feature: tensors.dtype.int32}
- {name: int16, kind: int, size: 2, storage: ShortStorage, export: 3, feature: tensors.dtype.int16}
- {name: int8, kind: int, size: 1, storage: CharStorage, export: 2, feature: tensors.dtype.int8}
- {name: uint8, kind: uint, size: 1, storage: ByteStorage, export: 1, feature: tensors.dtype.uint8}
- {name: bool, kind: bool, size: 1, storage: BoolStorage, export: 12, feature: tensors.dtype.bool}
- {name: complex64, kind: complex, size: 8, storage: ComplexFloatStorage, part: float32, export: 10, feature: tensors.dtype.complex}
- {name: complex128, kind: complex, size: 16, storage: ComplexDoubleStorage, part: float64, export: 11, feature: tensors.dtype.complex}
- {name: uint16, kind: uint, size: 2, cpp_storage: UInt16Storage, export: 28, feature: tensors.dtype.unsigned}
- {name: uint32, kind: uint, size: 4, cpp_storage: UInt32Storage, export: 34, feature: tensors.dtype.unsigned}
- {name: uint64, kind: uint, size: 8, cpp_storage: UInt64Storage, export: 35, feature: tensors.dtype.unsigned}
- {name: complex32, kind: complex, size: 4, cpp_storage: ComplexHalfStorage, part: float16, export: 9, feature: tensors.dtype.raw}
- {name: bcomplex32, kind: complex, size: 4, part: bfloat16, since: 2.16.0, feature: tensors.dtype.newest}
- {name: float8_e5m2, kind: float, size: 1, cpp_storage: Float8_e5m2Storage, float: {exponent: 5, fraction: 2, bias: 15, nan: ieee}, export: 30, feature: tensors.dtype.float8}
- {name: float8_e4m3fn, kind: float, size: 1, cpp_storage: Float8_e4m3fnStorage, float: {exponent: 4, fraction: 3, bias: 7, nan: all-ones}, export: 29, feature: tensors.dtype.float8}
- {name: float8_e5m2fnuz, kind: float, size: 1, cpp_storage: Float8_e5m2fnuzStorage, float: {exponent: 5, fraction: 2, bias: 16, nan: negative-zero}, export: 32, feature: tensors.dtype.float8}
- {name: float8_e4m3fnuz, kind: float, size: 1, cpp_storage: Float8_e4m3fnuzStorage, float: {exponent: 4, fraction: 3, bias: 8, nan: negative-zero}, export: 31, feature: tensors.dtype.float8}
- {name: float8_e8m0fnu, kind: float, size: 1, cpp_storage: Float8_e8m0fnuStorage, float: {exponent: 8, fraction: 0, bias: 127, nan: all-ones}, export: 33, feature: tensors.dtype.float8}
- {name: float8_e5m3fnu, kind: float, size: 1, float: {exponent: 5, fraction: 3, bias: 15, nan: all-ones}, since: 2.16.0, feature: tensors.dtype.newest}
- {name: float4_e2m1fn_x2, kind: raw, size: 1, cpp_storage: Float4_e2m1fn_x2Storage, feature: tensors.dtype.raw}
- {name: bits8, kind: raw, size: 1, cpp_storage: Bits8Storage, feature: tensors.dtype.raw}
- {name: bits1x8, kind: raw, size: 1, cpp_storage: Bits1x8Storage, feature: tensors.dtype.raw}
- {name: bits2x4, kind: raw, size: 1, cpp_storage: Bits2x4Storage, feature: tensors.dtype.raw}
- {name: bits4x2, kind: raw, size: 1, cpp_storage: Bits4x2Storage, feature: tensors.dtype.raw}
- {name: bits16, kind: raw, size: 2, cpp_storage: Bits16Storage, feature: tensors.dtype.raw}
- {name: qint8, kind: quantized, size: 1, storage: QInt8Storage, feature: tensors.quantized}
- {name: quint8, kind: quantized, size: 1, storage: QUInt8Storage, feature: tensors.quantized}
- {name: qint32, kind: quantized, size: 4, storage: QInt32Storage, feature: tensors.quantized}
- {name: quint4x2, kind: quantized, size: 1, storage: QUInt4x2Storage, per_byte: 2, feature: tensors.quantized}
- {name: quint2x4, kind: quantized, size: 1, storage: QUInt2x4Storage, per_byte: 4, feature: tensors.quantized}
- {name: int1, kind: raw, size: 1, cpp_storage: Int1Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: int2, kind: raw, size: 1, cpp_storage: Int2Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: int3, kind: raw, size: 1, cpp_storage: Int3Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: int4, kind: raw, size: 1, cpp_storage: Int4Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: int5, kind: raw, size: 1, cpp_storage: Int5Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: int6, kind: raw, size: 1, cpp_storage: Int6Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: int7, kind: raw, size: 1, cpp_storage: Int7Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint1, kind: raw, size: 1, cpp_storage: UInt1Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint2, kind: raw, size: 1, cpp_storage: UInt2Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint3, kind: raw, size: 1, cpp_storage: UInt3Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint4, kind: raw, size: 1, cpp_storage: UInt4Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint5, kind: raw, size: 1, cpp_storage: UInt5Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint6, kind: raw, size: 1, cpp_storage: UInt6Storage, only_in_modules: true, feature: tensors.dtype.narrow}
- {name: uint7, kind: raw, size: 1, cpp_storage: UInt7Storage, only_in_modules: true, feature: tensors.dtype.narrow}
