# Real faults of netron 9.3.3. Each cause is one bug, and ends with its place in the source.
format: 2
suite: 0.2.0
causes:
  - reason: "VIEW-CONJ, VIEW-NEG: the function that sets a tensor's flags is empty (python.js, torch._C._set_tensor_metadata)."
    cases:
      - {case: tensor/flag/conj-complex64, outcome: wrong-value, data: 93e64bf93b30, excludes: [tensors.flags]}
      - {case: tensor/flag/conj-complex128, outcome: wrong-value, data: f6808c987a59}
      - {case: tensor/flag/conj-transposed, outcome: wrong-value, data: 288604e8ed87}
      - {case: tensor/captured/torch-2.3.1/flags, outcome: wrong-value, data: 746317d2433b}
      - {case: tensor/captured/torch-2.13.0/flags, outcome: wrong-value, data: 746317d2433b}
      - {case: tensor/captured/torch-2.16.0/flags, outcome: wrong-value, data: 746317d2433b}
      - {case: tensor/legacy/flags, outcome: wrong-value, data: c022df273ede}
      - {case: tensor/view/beside-its-conjugate, outcome: wrong-value, data: f8cee595be07}
      - {case: tensor/view/of-a-conjugate, outcome: wrong-value, data: 7e7090bb2862}
      - {case: tensor/flag/conj-parameter, outcome: wrong-value, data: bf595fd9d6d4}
      - {case: tensor/flag/conj-with-an-attribute, outcome: wrong-value, data: bf595fd9d6d4}
      - {case: tensor/flag/conj-no-dimensions, outcome: wrong-value, data: ee742bbf6d80}
      - {case: tensor/combination/zip-complex64-narrowed-tiny-5d-conj-tied-statedict, outcome: wrong-value, data: 4515c6df9024}
      - {case: tensor/combination/zip-complex128-whole-128kib-conj-shared-nested, outcome: wrong-value, data: 70c24fbc270a}
      - {case: tensor/combination/zip-complex64-offset-1mib-3d-conj-list, outcome: wrong-value, data: 2feaf0e810af}
      - {case: tensor/combination/zip-complex128-expanded-128kib-2d-conj, outcome: wrong-value, data: f0647ac8ffcd}
      - {case: tensor/combination/zip-complex64-permuted-tiny-4d-conj-statedict, outcome: wrong-value, data: a17a3e58de1f}
      - {case: tensor/combination/zip-complex128-stepped-128kib-conj, outcome: wrong-value, data: bc73e9fc5db3}
      - {case: tensor/combination/zip-complex64-whole-tiny-0d-conj-list, outcome: wrong-value, data: ebf83bc30df2}
      - {case: tensor/combination/legacy-complex128-whole-tiny-5d-conj-tied, outcome: wrong-value, data: 11c98aafec82}
      - {case: tensor/combination/zip-complex64-whole-128kib-6d-conj-shared, outcome: wrong-value, data: 3582033863c5}
      - {case: tensor/combination/zip-complex128-expanded-tiny-4d-conj-root, outcome: wrong-value, data: 9d070761da55}
      - {case: tensor/combination/zip-complex64-whole-tiny-0d-conj-shared-pickled, outcome: wrong-value, data: 906a4f7d9069}
      - {case: tensor/combination/zip-complex64-narrowed-128kib-3d-conj-shared-list-deflated, outcome: wrong-value, data: 7e1b0e067dca}
      - {case: tensor/combination/zip-complex64-offset-tiny-conj-tied-list-gzip, outcome: wrong-value, data: d41399e72383}
      - {case: tensor/alike/views-differ-in-conj, outcome: wrong-value, data: 2e5163579e1e}
      - {case: tensor/alike/views-differ-in-conj-first, outcome: wrong-value, data: 7443b7b9e9bd}
      - {case: tensor/size/past-4-mib-conj, outcome: wrong-value, data: 68b44c427567}
      - {case: tensor/flag/neg-float32, outcome: wrong-value, data: 3b58fa932215}
      - {case: tensor/flag/neg-float64, outcome: wrong-value, data: 9593968f0e53}
      - {case: tensor/flag/neg-float16, outcome: wrong-value, data: 4db63240f213}
      - {case: tensor/flag/neg-bfloat16, outcome: wrong-value, data: d16301e74fca}
      - {case: tensor/flag/neg-int64, outcome: wrong-value, data: d97122de4e3d}
      - {case: tensor/flag/neg-int16, outcome: wrong-value, data: 9db8bf860e74}
      - {case: tensor/flag/neg-complex64, outcome: wrong-value, data: e48f5679c49e}
      - {case: tensor/flag/neg-imaginary-part, outcome: wrong-value, data: 75046b867985}
      - {case: tensor/flag/both, outcome: wrong-value, data: e48f5679c49e}
      - {case: tensor/flag/neg-parameter, outcome: wrong-value, data: 9fdd510d4d14}
      - {case: tensor/rebuild/attribute-and-flag, outcome: wrong-value, data: 9fdd510d4d14}
      - {case: tensor/legacy/neg-flag, outcome: wrong-value, data: ea6dd2bc0757}
      - {case: tensor/flag/neg-with-an-attribute, outcome: wrong-value, data: b90e57fc5e27}
      - {case: tensor/flag/neg-no-dimensions, outcome: wrong-value, data: dcb1ecdad9ef}
      - {case: tensor/flag/neg-least-integer, outcome: wrong-value, data: 5eccef1d6260}
      - {case: tensor/flag/neg-unsigned, outcome: wrong-value, data: 5ce9adcbf6cf}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-neg-shared-list, outcome: wrong-value, data: 38af440c8e56}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-neg-nested, outcome: wrong-value, data: 1eb1afaefcab}
      - {case: tensor/combination/zip-bfloat16-permuted-128kib-5d-neg-tied-statedict, outcome: wrong-value, data: 3e344c690fe2}
      - {case: tensor/combination/zip-float64-stepped-tiny-4d-neg-shared, outcome: wrong-value, data: 7d63c6689789}
      - {case: tensor/combination/zip-int64-narrowed-128kib-2d-neg-statedict, outcome: wrong-value, data: dc7ec43a2c42}
      - {case: tensor/combination/zip-float16-expanded-128kib-neg-tied, outcome: wrong-value, data: 90611e26be79}
      - {case: tensor/combination/zip-int16-whole-tiny-5d-neg-list, outcome: wrong-value, data: 44640ca33946}
      - {case: tensor/combination/zip-int8-whole-128kib-neg-tied-list, outcome: wrong-value, data: 783d9c5d17f2}
      - {case: tensor/combination/legacy-float16-expanded-tiny-neg-tied-list, outcome: wrong-value, data: 77dc63d0bd5f}
      - {case: tensor/combination/zip-complex64-whole-tiny-3d-neg, outcome: wrong-value, data: 03657898d232}
      - {case: tensor/combination/zip-complex128-expanded-tiny-3d-neg-statedict, outcome: wrong-value, data: 5a1b79862e9c}
      - {case: tensor/combination/zip-float64-whole-tiny-6d-neg, outcome: wrong-value, data: 259579b6960a}
      - {case: tensor/combination/zip-int64-permuted-tiny-5d-neg-root, outcome: wrong-value, data: 64eafc3ae83a}
      - {case: tensor/combination/zip-float32-permuted-tiny-4d-neg-tied-pickled, outcome: wrong-value, data: f319e5266d2f}
      - {case: tensor/combination/zip-float64-stepped-tiny-3d-neg-shared-list-deflated, outcome: wrong-value, data: 1c3ce225458c}
      - {case: tensor/combination/zip-int32-permuted-128kib-5d-neg-gzip, outcome: wrong-value, data: 4efaa0056413}
      - {case: tensor/alike/views-differ-in-neg, outcome: wrong-value, data: c1d174f8bdaa}
      - {case: tensor/alike/views-differ-in-neg-first, outcome: wrong-value, data: f57adcc279fb}
      - {case: tensor/alike/medium-views-differ-in-neg, outcome: wrong-value, data: fd7917c7128a}
      - {case: tensor/alike/large-views-differ-in-neg, outcome: wrong-value, data: 53ac6a748e62}
      - {case: tensor/size/past-4-mib-neg, outcome: wrong-value, data: 6545ee6586db}
      - {case: tensor/alike/large-overlapping-views-neg, outcome: wrong-value, data: 664906d05bf2}
      - {case: tensor/script/kind-conj, outcome: wrong-value, data: b05cfc5ac3e6}
      - {case: tensor/script/kind-neg, outcome: wrong-value, data: 2ba1737683ee}
      - {case: tensor/combination/script-complex128-whole-tiny-conj, outcome: wrong-value, data: c0d18570fc0a}
      - {case: tensor/combination/lite-complex64-stepped-128kib-3d-conj, outcome: wrong-value, data: 92c885a1484d}
      - {case: tensor/combination/lite-float64-whole-128kib-2d-neg-nested, outcome: wrong-value, data: c867867e56a4}
      - {case: tensor/form/zip-conj-beside-plain-views, outcome: wrong-value, data: 410cc14eb1a8}
      - {case: tensor/form/deflated-conj-beside-plain-views, outcome: wrong-value, data: 410cc14eb1a8}
      - {case: tensor/form/gzip-conj-beside-plain-views, outcome: wrong-value, data: 410cc14eb1a8}
      - {case: tensor/form/legacy-conj-beside-plain-views, outcome: wrong-value, data: 410cc14eb1a8}
      - {case: tensor/form/script-conj-beside-plain-views, outcome: wrong-value, data: f39549ad3715}
      - {case: tensor/form/deflated-flags-past-1-mib, outcome: wrong-value, data: 167febd47cee}
      - {case: tensor/form/legacy-flags-past-1-mib, outcome: wrong-value, data: 167febd47cee}
      - {case: tensor/form/zip-neg-beside-plain-views, outcome: wrong-value, data: ef45045bf3d1}
      - {case: tensor/form/deflated-neg-beside-plain-views, outcome: wrong-value, data: ef45045bf3d1}
      - {case: tensor/form/gzip-neg-beside-plain-views, outcome: wrong-value, data: ef45045bf3d1}
      - {case: tensor/form/legacy-neg-beside-plain-views, outcome: wrong-value, data: ef45045bf3d1}
      - {case: tensor/form/script-neg-beside-plain-views, outcome: wrong-value, data: e91599d472bd}
      - {case: tensor/form/flags-on-each-view, outcome: wrong-value, data: 867985f97ac7}

  - reason: "ORDER-BIG: the byteorder record is not read, and every tensor has the encoding \"<\" (pytorch.js, pytorch.Tensor)."
    cases:
      - {case: tensor/order/big-float64, outcome: wrong-value, data: 50e2efa23650, excludes: [tensors.big-endian]}
      - {case: tensor/crowd/big-endian-large-storages-within-objects, outcome: wrong-value, data: 10ec7d799ef0}
      - {case: tensor/crowd/big-endian-layers-of-equal-sizes, outcome: wrong-value, data: 8a1664251306}
      - {case: tensor/crowd/big-endian-named-again-after-16-mib, outcome: wrong-value, data: 2daed9781e30}
      - {case: tensor/crowd/big-endian-named-again-after-hundreds, outcome: wrong-value, data: 599d17284633}
      - {case: tensor/order/big-float32, outcome: wrong-value, data: db68b912384d}
      - {case: tensor/order/big-float16, outcome: wrong-value, data: 7fb3461707af}
      - {case: tensor/order/big-bfloat16, outcome: wrong-value, data: b2f88a5a3e4a}
      - {case: tensor/order/big-int64, outcome: wrong-value, data: c819185f9eca}
      - {case: tensor/order/big-int32, outcome: wrong-value, data: 320d8079b4ed}
      - {case: tensor/order/big-int16, outcome: wrong-value, data: 6d04938577f6}
      - {case: tensor/order/big-complex64, outcome: wrong-value, data: 9bce022ce89c}
      - {case: tensor/order/big-complex128, outcome: wrong-value, data: 28605986b716}
      - {case: tensor/order/big-uint16, outcome: wrong-value, data: 9a746ce0d414}
      - {case: tensor/order/big-uint32, outcome: wrong-value, data: 37f4fe8e6f7e}
      - {case: tensor/order/big-uint64, outcome: wrong-value, data: 86b378d186d3}
      - {case: tensor/order/big-shared, outcome: wrong-value, data: 9509ae63f9e3}
      - {case: tensor/order/big-overlapping, outcome: wrong-value, data: 0621ecb0397b}
      - {case: tensor/order/big-strided, outcome: wrong-value, data: 0ff5d6b8de91}
      - {case: tensor/order/big-mixed, outcome: wrong-value, data: ae07faf2cd4c}
      - {case: tensor/order/big-flags, outcome: wrong-value, data: 593dbb875234}
      - {case: tensor/order/big-parameter, outcome: wrong-value, data: ec7a6b480eb7}
      - {case: tensor/order/big-long, outcome: wrong-value, data: 7df0d261dd57}
      - {case: tensor/order/big-record-last, outcome: wrong-value, data: ec7a6b480eb7}
      - {case: tensor/archive/deflated-big-endian, outcome: wrong-value, data: a1408f77dd2d}
      - {case: tensor/order/big-numpy, outcome: wrong-value, data: ec7a6b480eb7}
      - {case: tensor/dtype/int64-extremes-big-endian, outcome: wrong-value, data: 06956a0d4ab2}
      - {case: tensor/dtype/int32-extremes-big-endian, outcome: wrong-value, data: ea84ad5c6080}
      - {case: tensor/dtype/float32-extremes-big-endian, outcome: wrong-value, data: ff38aa831a28}
      - {case: tensor/dtype/float64-extremes-big-endian, outcome: wrong-value, data: 2f9129890548}
      - {case: tensor/dtype/float16-extremes-big-endian, outcome: wrong-value, data: e184178660e7}
      - {case: tensor/dtype/bfloat16-extremes-big-endian, outcome: wrong-value, data: b1b67f365cc1}
      - {case: tensor/dtype/complex128-extremes-big-endian, outcome: wrong-value, data: adcdd6f76837}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-shared-big, outcome: wrong-value, data: fc0e56e8e33c}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-big, outcome: wrong-value, data: b76fec80c4b7}
      - {case: tensor/combination/zip-bfloat16-permuted-128kib-5d-parameter-statedict-big, outcome: wrong-value, data: bef3849a82f7}
      - {case: tensor/combination/zip-float64-stepped-tiny-4d-grad-tied-nested-big, outcome: wrong-value, data: a948000dfde5}
      - {case: tensor/combination/zip-int64-narrowed-tiny-2d-big, outcome: wrong-value, data: d7dec08497f0}
      - {case: tensor/combination/zip-float16-expanded-tiny-parameter-list-big, outcome: wrong-value, data: c07c16a83ecd}
      - {case: tensor/combination/zip-int16-stepped-128kib-list-big, outcome: wrong-value, data: db6ead0977e7}
      - {case: tensor/combination/zip-uint8-permuted-tiny-5d-shared-statedict-big, outcome: wrong-value, data: 94b6c796ef84}
      - {case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big, outcome: wrong-value, data: b7b8cc85c8c4}
      - {case: tensor/combination/zip-int8-whole-tiny-2d-big, outcome: wrong-value, data: a49ce0fe396d}
      - {case: tensor/combination/zip-complex64-whole-tiny-0d-parameter-tied-big, outcome: wrong-value, data: bd149692b5c1}
      - {case: tensor/combination/zip-complex128-whole-128kib-3d-big, outcome: wrong-value, data: 87e987ab354e}
      - {case: tensor/combination/zip-uint16-offset-tiny-4d-tied-big, outcome: wrong-value, data: 687ec4170d41}
      - {case: tensor/combination/zip-float64-stepped-empty-shared-statedict-big, outcome: wrong-value, data: 019c61d778c7}
      - {case: tensor/combination/zip-float16-permuted-tiny-6d-shared-list-big, outcome: wrong-value, data: faec15656dcb}
      - {case: tensor/combination/zip-complex64-narrowed-128kib-2d-conj-tied-big, outcome: wrong-value, data: e0fc106ac56a}
      - {case: tensor/combination/zip-int16-offset-tiny-2d-neg-shared-big, outcome: wrong-value, data: 25d515e5fb1a}
      - {case: tensor/combination/zip-float16-whole-tiny-root-big, outcome: wrong-value, data: 305427697d0d}
      - {case: tensor/combination/zip-bfloat16-offset-tiny-0d-pickled-big, outcome: wrong-value, data: 473def670069}
      - {case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated, outcome: wrong-value, data: 31f6b75e91dd}
      - {case: tensor/combination/zip-float16-whole-tiny-0d-parameter-big-gzip, outcome: wrong-value, data: c57d8d589de6}
      - {case: tensor/alike/swapped-once, outcome: wrong-value, data: 90b99a943adf}
      - {case: tensor/size/past-16-mib-big-endian, outcome: wrong-value, data: 4e505dbedbd9}
      - {case: tensor/size/views-past-64-mib-big-endian, outcome: wrong-value, data: d1641fb7dd5d}
      - {case: tensor/size/small-parts-big-endian, outcome: wrong-value, data: 7a963cfcf876}
      - {case: tensor/alike/large-overlapping-views-big-endian, outcome: wrong-value, data: e189f499700b}
      - {case: tensor/alike/untyped-swapped-once, outcome: wrong-value, data: 087946a6b61e}
      - {case: tensor/alike/file-after-another-big-endian-one, outcome: wrong-value, data: 63fa33709dc1}
      - {case: tensor/size/many-storages-big-endian, outcome: wrong-value, data: 98518b1a8461}
      - {case: tensor/script/big-endian, outcome: wrong-value, data: 6cfb0b87e412, excludes: [big-endian-modules]}
      - {case: tensor/script/big-endian-complex, outcome: wrong-value, data: 9bce022ce89c}
      - {case: tensor/combination/script-float32-whole-tiny-2d-nested-big, outcome: wrong-value, data: 4fa8efac22b8}
      - {case: tensor/combination/lite-float64-permuted-tiny-5d-grad-shared-nested-big, outcome: wrong-value, data: f9e4ae419ec3}
      - {case: tensor/form/big-endian-after-a-refusal, outcome: wrong-value, data: ae36fdcf4283}
      - {case: tensor/form/big-endian-after-a-file-like-it, outcome: wrong-value, data: 3a6528d0a44b}
      - {case: tensor/form/big-endian-after-another-layout, outcome: wrong-value, data: d892560c265d}
      - {case: tensor/form/big-endian-empty-storages-between, outcome: wrong-value, data: a179f489fa2c}
      - {case: tensor/form/big-endian-storages-that-look-alike, outcome: wrong-value, data: 5cf24eaf71e6}
      - {case: tensor/form/big-endian-after-a-large-file-like-it, outcome: wrong-value, data: bf9f611fbeab}
      - {case: tensor/form/big-endian-parts-in-any-order, outcome: wrong-value, data: f88bda1ed01d}
      - {case: tensor/form/big-endian-each-view-of-complex-numbers, outcome: wrong-value, data: 0f485024f98c}
      - {case: tensor/form/deflated-big-endian-parts-in-any-order, outcome: wrong-value, data: f88bda1ed01d}
      - {case: tensor/form/big-endian-complex-numbers-past-1-mib, outcome: wrong-value, data: 60f1900afa0f}
      - {case: tensor/form/big-endian-every-kind-of-float, outcome: wrong-value, data: 27c6ff577951}
      - {case: tensor/form/big-endian-flags-past-1-mib, outcome: wrong-value, data: b1a318081b6b}
      - {case: tensor/form/big-endian-each-view-of-floats, outcome: wrong-value, data: c9d3056810a5}
      - {case: tensor/form/big-endian-each-width-past-1-mib, outcome: wrong-value, data: 894d436e8c71}
      - {case: tensor/form/big-endian-each-view-of-integers, outcome: wrong-value, data: 0e0a913c3fc2}
      - {case: tensor/form/big-endian-untyped-narrow-first, outcome: wrong-value, data: d262d57b0a54}
      - {case: tensor/form/big-endian-untyped-wide-first, outcome: wrong-value, data: 2ea5c9730158}
      - {case: tensor/form/big-endian-neg-beside-plain-views, outcome: wrong-value, data: 319685eb841f}
      - {case: tensor/form/big-endian-conj-beside-plain-views, outcome: wrong-value, data: 95560115dc27}

  - reason: "VIEW-OFFSET: data in a Uint8Array is returned before the offset is applied. So is every storage of a flatbuffer, and one of up to 256 KiB in a module's archive (pytorch.js, values of pytorch.Tensor)."
    cases:
      - {case: tensor/script/views, outcome: wrong-value, data: 98a24f8cbe3c, excludes: [tensors.script, tensors.lite]}
      - {case: tensor/lite/views, outcome: wrong-value, data: 98a24f8cbe3c}
      - {case: tensor/script/dtypes-floats, outcome: wrong-value, data: fd56e8e57158}
      - {case: tensor/script/dtypes-integers, outcome: wrong-value, data: 380179737b5c}
      - {case: tensor/script/dtypes-complex, outcome: wrong-value, data: 19b7f0daf9c3}
      - {case: tensor/script/dtypes-unsigned, outcome: wrong-value, data: 2123752f3bc8}
      - {case: tensor/captured/torch-1.13.1/script-nested, outcome: wrong-value, data: 43c0c8c8b298}
      - {case: tensor/captured/torch-2.3.1/script-nested, outcome: wrong-value, data: 43c0c8c8b298}
      - {case: tensor/captured/torch-2.13.0/script-nested, outcome: wrong-value, data: 43c0c8c8b298}
      - {case: tensor/combination/script-uint8-narrowed-tiny-3d-parameter, outcome: wrong-value, data: fba59eb42ad3}
      - {case: tensor/combination/script-float32-narrowed-tiny-5d-tied, outcome: wrong-value, data: 7fcf09dd2add}
      - {case: tensor/combination/script-bfloat16-narrowed-tiny-4d, outcome: wrong-value, data: 8ab194e3b224}
      - {case: tensor/combination/script-uint8-offset-tiny-0d-parameter-nested, outcome: wrong-value, data: 486b760be359}
      - {case: tensor/combination/script-float16-offset-128kib-4d, outcome: wrong-value, data: 78395f9d3289}
      - {case: tensor/combination/script-float32-offset-128kib-3d-grad, outcome: wrong-value, data: c16ef7a4ac41}
      - {case: tensor/combination/script-float16-permuted-tiny-4d-parameter-shared, outcome: wrong-value, data: 82c6f276c211}
      - {case: tensor/combination/script-bool-narrowed-tiny-4d-shared-nested, outcome: wrong-value, data: 6af6c4968660}
      - {case: tensor/combination/script-bfloat16-offset-tiny-3d, outcome: wrong-value, data: b3e81f173bd6}
      - {case: tensor/combination/script-uint8-expanded-128kib-2d-shared, outcome: wrong-value, data: fc910b61c6f5}
      - {case: tensor/combination/script-int64-narrowed-tiny-5d-parameter-nested, outcome: wrong-value, data: 66630376c8b8}
      - {case: tensor/combination/script-int32-offset-tiny-3d-parameter, outcome: wrong-value, data: 39c3570c8a00}
      - {case: tensor/combination/lite-uint8-narrowed-tiny-4d-parameter, outcome: wrong-value, data: 7df243e50b91}
      - {case: tensor/combination/lite-float32-narrowed-tiny-4d, outcome: wrong-value, data: 28e389ed3a3f}
      - {case: tensor/combination/lite-bfloat16-narrowed-tiny-4d-tied-nested, outcome: wrong-value, data: 812db50ae90d}
      - {case: tensor/combination/lite-uint8-offset-tiny-4d-parameter-nested, outcome: wrong-value, data: 613db8007fd6}
      - {case: tensor/combination/lite-float16-offset-128kib-tied, outcome: wrong-value, data: 45bfc6bccb94}
      - {case: tensor/combination/lite-float32-offset-tiny-2d-shared-nested, outcome: wrong-value, data: 0fc497b91433}
      - {case: tensor/combination/lite-float32-permuted-tiny-4d-shared, outcome: wrong-value, data: 896d5a3f86bd}
      - {case: tensor/combination/lite-bool-permuted-tiny-5d-shared, outcome: wrong-value, data: 203e34e37de4}
      - {case: tensor/combination/lite-bool-narrowed-tiny-5d-parameter, outcome: wrong-value, data: 214127898a3a}
      - {case: tensor/combination/lite-bfloat16-offset-tiny-2d, outcome: wrong-value, data: 5000debd88c1}
      - {case: tensor/combination/lite-float32-stepped-tiny-5d-shared, outcome: wrong-value, data: 67ff3a0b98b7}
      - {case: tensor/combination/lite-int64-expanded-tiny-5d-shared-nested, outcome: wrong-value, data: c33b3c101df6}
      - {case: tensor/combination/lite-int64-narrowed-tiny-3d, outcome: wrong-value, data: 96653a5ffaae}
      - {case: tensor/combination/lite-int16-offset-tiny-0d, outcome: wrong-value, data: e2fa037cab3d}
      - {case: tensor/combination/lite-int32-narrowed-tiny-2d-tied-nested, outcome: wrong-value, data: 21b77893a4f8}
      - {case: tensor/combination/script-complex64-offset-tiny-grad-tied-nested, outcome: wrong-value, data: eb0cbd2faa5f}
      - {case: tensor/combination/script-complex128-narrowed-tiny-4d-parameter, outcome: wrong-value, data: 036ae1895a16}
      - {case: tensor/combination/script-complex128-stepped-tiny-4d-parameter-shared, outcome: wrong-value, data: 76a66b271a9c}
      - {case: tensor/combination/script-bfloat16-narrowed-tiny-3d-neg-nested, outcome: wrong-value, data: 7f1e0391a42e}
      - {case: tensor/combination/lite-complex128-narrowed-tiny-2d-parameter, outcome: wrong-value, data: ab7a9dc50250}
      - {case: tensor/combination/lite-complex128-expanded-tiny-2d-shared-nested, outcome: wrong-value, data: a711f7da0a31}
      - {case: tensor/flatbuffer/views, outcome: wrong-value, data: 98a24f8cbe3c, excludes: [tensors.flatbuffer]}
      - {case: tensor/flatbuffer/strided, outcome: wrong-value, data: a1ad62c876e6}
      - {case: tensor/flatbuffer/far-offsets, outcome: wrong-value, data: 44a9af99686e}
      - {case: tensor/flatbuffer/one-storage-as-two-dtypes, outcome: wrong-value, data: b76beebeb3fc}
      - {case: tensor/flatbuffer/dtypes-floats, outcome: wrong-value, data: fd56e8e57158}
      - {case: tensor/flatbuffer/dtypes-integers, outcome: wrong-value, data: 380179737b5c}
      - {case: tensor/flatbuffer/dtypes-complex, outcome: wrong-value, data: 19b7f0daf9c3}
      - {case: tensor/flatbuffer/dtypes-unsigned, outcome: wrong-value, data: 2123752f3bc8}
      - {case: tensor/flatbuffer/dtypes-float8, outcome: wrong-value, data: 5f1033294e5a}
      - {case: tensor/combination/flatbuffer-int64-permuted-tiny-2d-parameter-shared, outcome: wrong-value, data: 9e72339c3ad9}
      - {case: tensor/combination/flatbuffer-float16-narrowed-1mib-5d, outcome: wrong-value, data: ee04f46824d0}
      - {case: tensor/combination/flatbuffer-uint8-narrowed-tiny-5d, outcome: wrong-value, data: d82dd1ec7306}
      - {case: tensor/combination/flatbuffer-float32-expanded-1mib-5d-shared, outcome: wrong-value, data: a85e5e19e470}
      - {case: tensor/combination/flatbuffer-bool-offset-1mib-parameter, outcome: wrong-value, data: 85297b7310f7}
      - {case: tensor/combination/flatbuffer-float32-narrowed-tiny-5d-grad-shared, outcome: wrong-value, data: 7ec9a31405a3}
      - {case: tensor/combination/flatbuffer-bfloat16-narrowed-tiny-4d, outcome: wrong-value, data: 13adaec483fb}
      - {case: tensor/combination/flatbuffer-uint8-offset-tiny-4d-tied, outcome: wrong-value, data: 35c441206eff}
      - {case: tensor/combination/flatbuffer-float16-offset-tiny-3d-parameter-shared, outcome: wrong-value, data: e517da22d96c}
      - {case: tensor/combination/flatbuffer-float32-offset-tiny-nested, outcome: wrong-value, data: e86fa1f23ede}
      - {case: tensor/combination/flatbuffer-float16-permuted-tiny-3d-grad-shared, outcome: wrong-value, data: d10f27e76e57}
      - {case: tensor/combination/flatbuffer-int64-offset-1mib-nested, outcome: wrong-value, data: ac5b0dbec336}
      - {case: tensor/combination/flatbuffer-bool-narrowed-tiny-5d-parameter, outcome: wrong-value, data: b82e637c8c04}
      - {case: tensor/combination/flatbuffer-bfloat16-offset-tiny-3d-grad-shared, outcome: wrong-value, data: bf5ef479047a}
      - {case: tensor/combination/flatbuffer-float32-stepped-tiny-5d-grad-shared-nested, outcome: wrong-value, data: 5a7591388998}
      - {case: tensor/combination/flatbuffer-int64-expanded-128kib-shared, outcome: wrong-value, data: 591b3395e164}
      - {case: tensor/combination/flatbuffer-int64-narrowed-tiny-3d, outcome: wrong-value, data: da62b0d9d24b}
      - {case: tensor/combination/flatbuffer-int16-offset-tiny-0d-parameter-shared-nested, outcome: wrong-value, data: e71e92dc391c}
      - {case: tensor/combination/flatbuffer-complex128-offset-1mib-shared, outcome: wrong-value, data: 0b11273f102e}
      - {case: tensor/combination/flatbuffer-complex128-narrowed-tiny-2d-tied, outcome: wrong-value, data: edf56d0549d3}
      - {case: tensor/combination/flatbuffer-complex128-permuted-tiny-2d-grad-shared, outcome: wrong-value, data: e98ec764854f}
      - {case: tensor/combination/flatbuffer-float64-permuted-tiny-6d-shared, outcome: wrong-value, data: 7d25735a25c6}
      - {case: tensor/form/script-after-another-layout, outcome: wrong-value, data: b634c7d700a4}
      - {case: tensor/form/flatbuffer-after-another-layout, outcome: wrong-value, data: b634c7d700a4}
      - {case: tensor/form/script-storages-that-look-alike, outcome: wrong-value, data: 6966156a4560}
      - {case: tensor/form/script-parts-in-any-order, outcome: wrong-value, data: 29d35760539a}
      - {case: tensor/form/script-each-view-of-complex-numbers, outcome: wrong-value, data: 878d2525e1ae}
      - {case: tensor/form/script-each-view-of-floats, outcome: wrong-value, data: 01aebfc39437}
      - {case: tensor/form/script-each-view-of-integers, outcome: wrong-value, data: d7eed3a17fe4}
      - {case: tensor/form/flatbuffer-storages-that-look-alike, outcome: wrong-value, data: 6966156a4560}
      - {case: tensor/form/flatbuffer-after-a-large-file-like-it, outcome: wrong-value, data: 18a1235575d8}
      - {case: tensor/form/flatbuffer-parts-in-any-order, outcome: wrong-value, data: e25cf06cf57d}

  - reason: "DTYPE-NAMED: a view is cut out by the storage's dtype, and not the tensor's. An untyped storage has none, so its offset is ignored, and a ByteStorage gives too few bytes (pytorch.js, the constructor of pytorch.Tensor)."
    cases:
      - {case: tensor/dtype/uint16-strided, outcome: wrong-value, data: 579b1911aa88, excludes: [tensors.dtype.unsigned, tensors.dtype.float8]}
      - {case: tensor/dtype/uint32-strided, outcome: wrong-value, data: 85a06ffc3b22}
      - {case: tensor/dtype/uint64-strided, outcome: wrong-value, data: c3df268a4cc8}
      - {case: tensor/dtype/float8_e5m2-strided, outcome: wrong-value, data: d3ee036f4707}
      - {case: tensor/dtype/float8_e4m3fn-strided, outcome: wrong-value, data: 33c956bed5aa}
      - {case: tensor/dtype/float8_e5m2fnuz-strided, outcome: wrong-value, data: 1cc08965e713}
      - {case: tensor/dtype/float8_e4m3fnuz-strided, outcome: wrong-value, data: d795b7bce108}
      - {case: tensor/dtype/float8_e8m0fnu-strided, outcome: wrong-value, data: aeac366b3d8f}
      - {case: tensor/dtype/one-storage-as-named-dtypes, outcome: wrong-value, data: d5ecfa7f64b7}
      - {case: tensor/dtype/named-float32, outcome: wrong-value, data: c167a09e3abe}
      - {case: tensor/combination/zip-float8_e4m3fn-stepped-128kib-4d-shared-statedict, outcome: wrong-value, data: 77cac4cc362b}
      - {case: tensor/combination/zip-float8_e4m3fn-narrowed-128kib-5d-statedict, outcome: wrong-value, data: 2b4d4ab92c70}
      - {case: tensor/combination/zip-float8_e4m3fn-expanded-128kib-shared-nested, outcome: wrong-value, data: b449b3938b8e}
      - {case: tensor/combination/zip-float8_e4m3fn-offset-128kib-2d-parameter, outcome: wrong-value, data: b75c728fcbc2}
      - {case: tensor/combination/zip-float8_e4m3fn-narrowed-1mib-3d-shared-list, outcome: wrong-value, data: 9a5bae2322ce}
      - {case: tensor/combination/zip-float8_e4m3fn-offset-tiny-0d, outcome: wrong-value, data: dd92f311a378}
      - {case: tensor/combination/zip-uint16-narrowed-128kib-4d-list, outcome: wrong-value, data: 30631be9df71}
      - {case: tensor/combination/zip-uint16-permuted-128kib-5d-parameter-shared-nested, outcome: wrong-value, data: 65744661d0cc}
      - {case: tensor/combination/zip-uint16-expanded-128kib-shared-statedict, outcome: wrong-value, data: af226b7870d0}
      - {case: tensor/combination/zip-uint16-offset-128kib, outcome: wrong-value, data: 2f38f4ab9fd6}
      - {case: tensor/combination/zip-uint16-offset-1mib-2d-tied-list, outcome: wrong-value, data: 3d2ec55c2502}
      - {case: tensor/combination/zip-float8_e4m3fn-narrowed-tiny-6d-parameter-tied, outcome: wrong-value, data: bbed3ddbe7ce}
      - {case: tensor/combination/zip-float8_e4m3fn-offset-tiny-list-big, outcome: wrong-value, data: 64dbaee093f1}
      - {case: tensor/combination/zip-uint16-narrowed-128kib-4d-tied-list-deflated, outcome: wrong-value, data: 4678ac061e20}
      - {case: tensor/size/small-parts-of-uint16, outcome: wrong-value, data: dbcfb409f472}
      - {case: tensor/dtype/one-storage-as-bytes-then-named, outcome: false-reject}
      - {case: tensor/legacy/named-dtype-on-bytes, outcome: false-reject}
      - {case: tensor/form/zip-each-view-of-named-dtypes, outcome: wrong-value, data: 3a9117c478ad}
      - {case: tensor/form/deflated-each-view-of-named-dtypes, outcome: wrong-value, data: 3a9117c478ad}

  - reason: "VIEW-EMPTY: it seeks to the offset, even for no elements (pytorch.js, values of pytorch.Tensor)."
    cases:
      - {case: tensor/view/empty-past-the-end, outcome: false-reject, excludes: [empty-tensors]}
      - {case: tensor/scale/empty-views-past-1-mib-legacy, outcome: false-reject}
      - {case: tensor/scale/empty-views-past-1-mib-zip, outcome: false-reject}
      - {case: tensor/view/empty-but-far-on, outcome: false-reject}
      - {case: tensor/combination/zip-int16-narrowed-empty-4d-nested, outcome: false-reject}
      - {case: tensor/combination/zip-int8-narrowed-empty-5d, outcome: false-reject}

  - reason: "VIEW-STRIDES: its check of the size refuses most views that have more elements than they span (base.js, Tensor._context)."
    cases:
      - {case: tensor/view/overlapping-windows, outcome: false-reject, excludes: [tensors.strides]}
      - {case: tensor/drawn/views-of-int64-a, outcome: false-reject}
      - {case: tensor/drawn/views-of-uint8-a, outcome: false-reject}
      - {case: tensor/drawn/views-of-float16-a, outcome: false-reject}
      - {case: tensor/drawn/views-of-float32-a, outcome: false-reject}
      - {case: tensor/family/permuted-after-a-cut, outcome: false-reject}
      - {case: tensor/family/as-many-elements-as-the-storage, outcome: false-reject}
      - {case: tensor/family/permuted-after-a-cut-past-16-kib, outcome: false-reject}

  - reason: "VIEW-MALFORMED: a negative size is passed on (python.js, torch._utils._rebuild_tensor)."
    cases:
      - {case: tensor/view/bad-negative-size, outcome: wrong-value, data: varies}

  - reason: "REBUILD-ARGUMENTS: a tensor is taken for a storage, and gives no data (python.js, torch._utils._rebuild_tensor)."
    cases:
      - {case: tensor/rebuild/bad-tensor-for-storage, outcome: wrong-value, data: 7d685b21755f}

  - reason: "STORAGE-TWO-TYPES: storages are cached by key, so the second reference gets the first one's dtype (python.js, loaded_storages in torch.load)."
    cases:
      - {case: tensor/dtype/empty-storage-as-two, outcome: wrong-value, data: 0a5975668af8}
      - {case: tensor/dtype/one-storage-as-two, outcome: wrong-value, data: 37d9adb91af9}
      - {case: tensor/dtype/one-storage-as-named-then-bytes, outcome: false-reject}

  - reason: "DTYPE-EXACT: the NaNs of float8_e5m2 are taken to start at 0x7e, so 0x7d is decoded as 81920 (base.js, getFloat8e5m2)."
    cases:
      - {case: tensor/dtype/float8_e5m2-every-pattern, outcome: wrong-value, data: e6bc1891003e}

  - reason: "DTYPE-CLASS: the class has no dtype (python.js, torch.cuda.FloatStorage)."
    cases:
      - {case: tensor/dtype/class-of-cuda, outcome: false-reject}

  - reason: "REBUILD-QUANTIZED: the storage gets the dtype quint8, so -128 is read as 128 (python.js, torch.QInt8Storage)."
    cases:
      - {case: tensor/rebuild/qint8, outcome: wrong-value, data: bd56da9bdc64}
      - {case: tensor/scale/quantized-past-64-kib, outcome: wrong-value, data: a04df74da4c1}
      - {case: tensor/rebuild/per-channel, outcome: wrong-value, data: ad9161b47529}
      - {case: tensor/rebuild/per-channel-in-the-middle, outcome: wrong-value, data: 86cf308dbb2a}
      - {case: tensor/rebuild/quantized-view, outcome: wrong-value, data: 078bc61575ac}
      - {case: tensor/script/kind-per-tensor, outcome: wrong-value, data: 1d4b45ac9670}
      - {case: tensor/script/kind-per-tensor-view, outcome: wrong-value, data: a554db20ac46}
      - {case: tensor/script/kind-per-channel, outcome: wrong-value, data: c58be72e2ba5}

  - reason: "REBUILD-QUANTIZED: the dtype has no element size, so no storage of it passes the check of its size (python.js, torch.quint2x4)."
    cases:
      - {case: tensor/rebuild/quint2x4, outcome: false-reject}

  - reason: "REBUILD-SPARSE: of the values at one index, the last is kept, and not their sum (base.js, Tensor._decodeSparse)."
    cases:
      - {case: tensor/rebuild/coo-with-repeats, outcome: wrong-value, data: 802b8c351911}

  - reason: "REBUILD-DEVICE: the array is not converted to the dtype of the call (python.js, _rebuild_device_tensor_from_numpy)."
    cases:
      - {case: tensor/rebuild/device-from-numpy-bfloat16, outcome: wrong-value, data: 9fdd510d4d14}

  - reason: "REBUILD-DEVICE: the copy is not converted to the dtype of the call (python.js, _rebuild_device_tensor_from_cpu_tensor)."
    cases:
      - {case: tensor/rebuild/device-from-tensor-of-another-dtype, outcome: wrong-value, data: 9fdd510d4d14}

  - reason: "REBUILD-SUBCLASS: a tensor is known by its class alone, so one of a subclass is shown as a plain object, without elements (pytorch.js, Utility.isTensor)."
    cases:
      - {case: tensor/rebuild/subclass, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/object-state/of-a-tensor, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/made-class/of-a-tensor, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/neighbour/subclasses-around-each-call, outcome: wrong-value, data: 735a7e65eeb8}

  - reason: "REBUILD-SUBCLASS: a rebuild call that it does not know, as _rebuild_from_type or _rebuild_xla_tensor, becomes an empty class, and its tensor is lost without an error (python.js, Execution.resolve)."
    cases:
      - {case: tensor/rebuild/from-type, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/rebuild/from-type-of-a-subclass, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/rebuild/from-type-in-its-old-module, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/rebuild/device-of-xla, outcome: wrong-value, data: 33f4f54b3eba}

  - reason: "VALUE-INNER-CLASS: the empty class that stands for an unknown one has no inner class to get (python.js, builtins.getattr)."
    cases:
      - {case: tensor/inner-class/of-an-object, outcome: false-reject}

  - reason: "VALUE-MADE-CLASS: it cannot call an object of a class that it does not know (python.js, Execution.invoke)."
    cases:
      - {case: tensor/made-class/function, outcome: false-reject}

  - reason: "VALUE-DERIVED: APPENDS calls append, which an object of an unknown class lacks (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/derived/list, outcome: false-reject}

  - reason: "VALUE-NUMPY-OTHER: the constructor refuses the arguments that subarray passes to it (python.js, builtins.bytearray)."
    cases:
      - {case: tensor/numpy-other/bytes, outcome: false-reject}

  - reason: "VALUE-KEYS: it calls toString on each key, and None is null (pytorch.js, Utility.weights)."
    cases:
      - {case: tensor/key/none, outcome: false-reject}

  - reason: "VALUE-STATE-DICT: BUILD stores a dict's attributes as items, which replace those of the same name (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/tree/state-dict-with-another-attribute, outcome: wrong-value, data: 33f4f54b3eba}

  - reason: "PICKLE-INTEGERS: LONG1 leaves an integer of 6 bytes or more as a list of bytes. The keys of a tar file are such integers, so none of its tensors is found (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/tar/one-tensor, outcome: wrong-value, data: 33f4f54b3eba, excludes: [tensors.tar]}
      - {case: tensor/tar/three-tensors, outcome: wrong-value, data: 4d705d44cfca}
      - {case: tensor/tar/twelve-tensors, outcome: wrong-value, data: 511ae3bb9bef}
      - {case: tensor/tar/root-tensor, outcome: false-reject}
      - {case: tensor/tar/nested, outcome: wrong-value, data: 927dd5dc4f2b}
      - {case: tensor/tar/partly-viewed, outcome: wrong-value, data: 4d705d44cfca}
      - {case: tensor/tar/shared, outcome: wrong-value, data: f4726d7ba347}
      - {case: tensor/tar/empty-storage, outcome: wrong-value, data: eeee95a25b7a}
      - {case: tensor/tar/mixed-widths, outcome: wrong-value, data: a7f23220d693}
      - {case: tensor/tar/no-system-member, outcome: false-reject}
      - {case: tensor/tar/view-tensor, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/tar/view-with-offset, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/tar/view-before-its-root, outcome: wrong-value, data: 923aa77d8e0d}
      - {case: tensor/tar/view-of-int64, outcome: wrong-value, data: f825752fdd1f}
      - {case: tensor/format/compressed-tar-gzip, outcome: wrong-value, data: 6239a8f3723f}
      - {case: tensor/tar/view-of-columns, outcome: wrong-value, data: 75839cf0bf02}
      - {case: tensor/tar/pax-header, outcome: wrong-value, data: 4d705d44cfca}
      - {case: tensor/tar/gnu-signature, outcome: wrong-value, data: 4d705d44cfca}
      - {case: tensor/tar/junk-in-the-rank, outcome: wrong-value, data: 4d705d44cfca}
      - {case: tensor/tar/storage, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/tar/id-as-a-line, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/tar/inert, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/combination/tar-uint8-stepped-tiny-4d-list, outcome: wrong-value, data: 41f25d61c840}
      - {case: tensor/combination/tar-float16-expanded-1mib-2d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-int64-expanded-tiny-5d-shared, outcome: wrong-value, data: 80ba6bb0135c}
      - {case: tensor/combination/tar-float32-narrowed-1mib-2d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-float32-expanded-tiny-tied-nested, outcome: wrong-value, data: fc9e788ef7f6}
      - {case: tensor/combination/tar-float16-narrowed-tiny-3d-tied, outcome: wrong-value, data: "573e29581406"}
      - {case: tensor/combination/tar-int64-offset-1mib-2d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-float16-permuted-1mib-2d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-float32-stepped-1mib-5d-shared, outcome: wrong-value, data: 80ba6bb0135c}
      - {case: tensor/combination/tar-int64-stepped-tiny-3d-nested, outcome: wrong-value, data: 94e4f777c6eb}
      - {case: tensor/combination/tar-float16-stepped-128kib-5d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-int64-whole-1mib-list, outcome: wrong-value, data: 41f25d61c840}
      - {case: tensor/combination/tar-uint8-narrowed-1mib-2d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-float32-permuted-tiny-5d-list, outcome: wrong-value, data: 41f25d61c840}
      - {case: tensor/combination/tar-float32-offset-tiny-list, outcome: wrong-value, data: 41f25d61c840}
      - {case: tensor/combination/tar-uint8-permuted-128kib-3d-shared-list, outcome: wrong-value, data: 8a82dc55ddab}
      - {case: tensor/combination/tar-uint8-whole-tiny-4d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-int64-narrowed-128kib-5d-shared-statedict, outcome: wrong-value, data: 2f6d64b9b187}
      - {case: tensor/combination/tar-float16-whole-tiny-3d-tied-statedict, outcome: wrong-value, data: 34727a4a22ce}
      - {case: tensor/combination/tar-int64-permuted-tiny-2d-tied, outcome: wrong-value, data: "573e29581406"}
      - {case: tensor/combination/tar-float32-whole-128kib-tied-nested, outcome: wrong-value, data: fc9e788ef7f6}
      - {case: tensor/combination/tar-uint8-expanded-tiny-5d-shared-list, outcome: wrong-value, data: 8a82dc55ddab}
      - {case: tensor/combination/tar-float16-offset-tiny-3d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-uint8-offset-tiny-shared-statedict, outcome: wrong-value, data: 2f6d64b9b187}
      - {case: tensor/combination/tar-int32-offset-tiny-0d-shared-nested, outcome: wrong-value, data: 2e23b2cf031b}
      - {case: tensor/combination/tar-int16-permuted-tiny-4d-shared-list, outcome: wrong-value, data: 8a82dc55ddab}
      - {case: tensor/combination/tar-float64-whole-128kib-3d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-int8-whole-tiny-2d, outcome: wrong-value, data: 202f17af859e}
      - {case: tensor/combination/tar-int32-expanded-empty-tied-statedict, outcome: wrong-value, data: 34727a4a22ce}
      - {case: tensor/combination/tar-int64-whole-tiny-6d-shared-list, outcome: wrong-value, data: 8a82dc55ddab}
      - {case: tensor/combination/tar-float64-whole-tiny-root, outcome: false-reject}
      - {case: tensor/combination/tar-float64-whole-tiny-0d-tied-gzip, outcome: wrong-value, data: "573e29581406"}
      - {case: tensor/key/wide-integer, outcome: wrong-value, data: 904960b4846f, excludes: [tensors.keys]}
      - {case: tensor/view/empty-but-2-40, outcome: wrong-value, data: ce58c6399187}
      - {case: tensor/view/empty-but-2-52, outcome: wrong-value, data: 4f3b36f2a7c9}
      - {case: tensor/script/wide-sizes, outcome: wrong-value, data: f9432980c0be}
      - {case: tensor/neighbour/keys-of-equal-hashes, outcome: wrong-value, data: 15b682a77b69}
      - {case: tensor/form/tar-after-a-refusal, outcome: wrong-value, data: 5ccefa647f3f}
      - {case: tensor/form/tar-after-a-file-like-it, outcome: wrong-value, data: 5ccefa647f3f}
      - {case: tensor/form/tar-after-another-layout, outcome: wrong-value, data: 5ccefa647f3f}
      - {case: tensor/form/tar-storages-that-look-alike, outcome: wrong-value, data: d0cd62f72e64}
      - {case: tensor/form/tar-after-a-large-file-like-it, outcome: wrong-value, data: c050319578de}
      - {case: tensor/form/tar-parts-in-any-order, outcome: wrong-value, data: 273ba5e27e91}
      - {case: tensor/form/tar-views-of-storage-views, outcome: wrong-value, data: 735a7e65eeb8}

  - reason: "PICKLE-TEXT: a string loses a leading U+FEFF, which TextDecoder takes for a byte order mark (python.js, BinaryReader.string)."
    cases:
      - {case: tensor/key/wide-characters, outcome: wrong-value, data: 6f5aee823f68, excludes: [odd-keys]}

  - reason: "PICKLE-PYTHON2: byte strings are decoded as Windows-1252, and not as UTF-8 (python.js, BinaryReader.string)."
    cases:
      - {case: tensor/legacy/python2, outcome: wrong-value, data: cf5201d26863}
      - {case: tensor/pickle/python2-many, outcome: wrong-value, data: da7d4e3dc135}

  - reason: "PICKLE-FOREIGN: the escapes in the argument of UNICODE are not decoded (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/pickle/text-opcodes, outcome: wrong-value, data: af3f6dcee725}
      - {case: tensor/pickle/key-as-line-of-latin-1, outcome: wrong-value, data: 27967f0f5b2e}

  - reason: "PICKLE-FOREIGN: POP does not remove a mark (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/pickle/pop-of-a-mark, outcome: wrong-value, data: 076b00ab77c5}

  - reason: "FORMAT-CONTENT: a legacy stream is known only by its first bytes under protocols 2 and 3 (pytorch.js, Reader.Pickle.open)."
    cases:
      - {case: tensor/legacy/protocol-1, outcome: false-reject, excludes: [tensors.protocol-1, tensors.protocol-4]}
      - {case: tensor/scale/lines-across-buffers, outcome: false-reject}
      - {case: tensor/legacy/protocol-4, outcome: false-reject}
      - {case: tensor/legacy/protocol-5, outcome: false-reject}
      - {case: tensor/size/pickle-past-1-mib-legacy-protocol-4, outcome: false-reject}
      - {case: tensor/neighbour/values-of-numpy-in-legacy-protocol-5, outcome: false-reject}
      - {case: tensor/neighbour/values-of-torch-in-legacy-protocol-5, outcome: false-reject}
      - {case: tensor/neighbour/plain-values-in-legacy-protocol-5, outcome: false-reject}
      - {case: tensor/neighbour/values-of-python-in-legacy-protocol-5, outcome: false-reject}
      - {case: tensor/neighbour/objects-in-legacy-protocol-5, outcome: false-reject}

  - reason: "LEGACY-UNLISTED: a storage that the list of keys lacks is left without data (python.js, _legacy_load in torch.load)."
    cases:
      - {case: tensor/legacy/bad-unlisted-storage, outcome: wrong-value, data: varies}

  - reason: "TAR-DAMAGED: a missing member is skipped, and each tensor is then undefined (python.js, legacy_load in torch.load)."
    cases:
      - {case: tensor/tar/bad-no-storages, outcome: wrong-value, data: varies}
      - {case: tensor/tar/bad-no-tensors, outcome: wrong-value, data: varies}

  - reason: "LEGACY-MODULE: in a tar file, the persistent id of a class is looked up as a tensor's key (python.js, legacy_load in torch.load)."
    cases:
      - {case: tensor/tar/module, outcome: false-reject}

  - reason: "ZIP-OFFSET: it takes the directory to end where the end record starts (zip.js, Archive.open)."
    cases:
      - {case: tensor/archive/gap-after-directory, outcome: false-reject}

  - reason: "ZIP64-END: it looks for the ZIP64 end record at a fixed distance from the locator (zip.js, Archive.open)."
    cases:
      - {case: tensor/archive/zip64-end-extended, outcome: false-reject}

  - reason: "ZIP-CENTRAL: a record gets the name in its local header (zip.js, Entry)."
    cases:
      - {case: tensor/archive/odd-local-names-exchanged, outcome: wrong-value, data: 4ea1b16b9615}

  - reason: "ZIP-LIKE-PYTORCH: of two entries with one name, it takes the last (zip.js, the constructor of Archive)."
    cases:
      - {case: tensor/archive/odd-two-pickles-first-wins, outcome: wrong-value, data: 6239a8f3723f}

  - reason: "ZIP-BOUNDS: the count of entries is not checked (zip.js, the constructor of Archive)."
    cases:
      - {case: tensor/archive/bad-count-too-high, outcome: false-accept}

  - reason: "ZIP-INFLATE: a stream that inflates to less than is declared is taken (zip.js, InflaterStream)."
    cases:
      - {case: tensor/archive/bad-deflate-too-short, outcome: false-accept}

  - reason: "SCRIPT-DTYPES: it has no storage classes of float8 (python.js, persistent_load in readArchiveAndTensors)."
    cases:
      - {case: tensor/script/dtypes-float8, outcome: false-reject}
      - {case: tensor/combination/script-float8_e4m3fn-stepped-tiny-shared, outcome: false-reject}
      - {case: tensor/combination/lite-float8_e4m3fn-stepped-128kib-3d, outcome: false-reject}

  - reason: "SCRIPT-META: the device is ignored, so the empty record of a meta tensor fails the check of its size (python.js, persistent_load in readArchiveAndTensors)."
    cases:
      - {case: tensor/script/kind-meta, outcome: false-reject}

  - reason: "SCRIPT-REST: the record has to have exactly the count's size (python.js, TypedStorage._set_cdata)."
    cases:
      - {case: tensor/script/storage-with-a-rest, outcome: false-reject}

  - reason: "SCRIPT-STATE-DICT: a ModuleInterface is skipped, so its type is not found (python.js, SourceImporter.importNamedType)."
    cases:
      - {case: tensor/script/interface-child, outcome: false-reject}
      - {case: tensor/lite/interface-child, outcome: false-reject}

  - reason: "SCRIPT-SETSTATE: a name that starts with torch.classes, even without the dot, is taken for a C++ class's (python.js, SourceImporter.importClass)."
    cases:
      - {case: tensor/script/beside-class-quantized, outcome: false-reject}
      - {case: tensor/script/beside-class-rnn, outcome: false-reject}

  - reason: "SCRIPT-SETSTATE: BUILD runs __setstate__ on the attributes, though the class has no __getstate__ (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/script/only-setstate, outcome: wrong-value, data: d2bdeb8fbae3}

  - reason: "SCRIPT-CLASSES: BUILD sets attributes as properties, so one named __proto__ replaces the object's prototype (python.js, pickle.Unpickler)."
    cases:
      - {case: tensor/script/names-like-others, outcome: false-reject}
      - {case: tensor/lite/names-like-others, outcome: false-reject}

  - reason: "SCRIPT-CLASSES: a declared name with an escape does not match the pickle's, and its tensor is lost (python.js, convertObject in ScriptModuleDeserializer)."
    cases:
      - {case: tensor/script/escaped-names, outcome: wrong-value, data: bf27ac75a30b}

  - reason: "SCRIPT-DEBUG: it reads the debug record of each method, and refuses one that is an empty tuple (python.js, ConcreteSourceRangeUnpickler)."
    cases:
      - {case: tensor/lite/version-3-without-types, outcome: false-reject}

  - reason: "FLAT-TENSOR: the numbers of float8_e4m3fn and float8_e5m2fnuz are exchanged (python.js, torch.float8_e4m3fn)."
    cases:
      - {case: tensor/combination/flatbuffer-float8_e4m3fn-whole-tiny-0d, outcome: wrong-value, data: 17d03f5bdec2}

  - reason: "VALUE-PLAIN: a root that is None is taken for a reader that gave nothing (pytorch.js, ModelFactory.open)."
    cases:
      - {case: tensor/neighbour/only-none, outcome: false-reject}
