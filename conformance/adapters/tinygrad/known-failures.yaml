# Real faults of tinygrad 0.14.0. Each cause is one bug, and ends with its place in the source.
format: 2
suite: 0.2.0
causes:
  - reason: "VIEW-STRIDES: it takes prod(size) elements from the offset, and looks only at the order of the strides, so any in descending order count as contiguous (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/view/column, outcome: wrong-value, data: c0d2a9a55b9d, excludes: [tensors.strides]}
      - {case: tensor/form/large-and-commented-around-an-archive, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/crowd/deflated-zeros-and-noise-in-turns, outcome: wrong-value, data: 32c4250dbe05}
      - {case: tensor/crowd/legacy-named-again-after-16-mib, outcome: wrong-value, data: ac06f94cf7cf}
      - {case: tensor/view/first-columns, outcome: wrong-value, data: 4fbe57c7ecd3}
      - {case: tensor/view/column-slice, outcome: wrong-value, data: 276148abf8a0}
      - {case: tensor/view/every-second, outcome: wrong-value, data: c35475324e3b}
      - {case: tensor/view/every-second-to-the-end, outcome: wrong-value, data: c35475324e3b}
      - {case: tensor/view/every-third-from-one, outcome: wrong-value, data: f7899558ae8d}
      - {case: tensor/view/every-second-row, outcome: wrong-value, data: 2def8faee165}
      - {case: tensor/view/steps-in-both, outcome: wrong-value, data: 2a437c6f4415}
      - {case: tensor/view/diagonal, outcome: wrong-value, data: 823e7637e0be}
      - {case: tensor/view/inner-block, outcome: wrong-value, data: 63379ee057ff}
      - {case: tensor/view/middle-slice, outcome: wrong-value, data: 4a8b5259e0fb}
      - {case: tensor/view/stride-256, outcome: wrong-value, data: fd95d30e4727}
      - {case: tensor/view/stride-32768, outcome: wrong-value, data: fd95d30e4727}
      - {case: tensor/view/stride-65536, outcome: wrong-value, data: fd95d30e4727}
      - {case: tensor/view/of-a-mask, outcome: wrong-value, data: b9251205e192}
      - {case: tensor/dtype/int64-extremes-with-gaps, outcome: wrong-value, data: b7f2308a0651}
      - {case: tensor/dtype/int32-extremes-with-gaps, outcome: wrong-value, data: 47382d5a59c8}
      - {case: tensor/dtype/float32-extremes-with-gaps, outcome: wrong-value, data: ad3bdd7ea951}
      - {case: tensor/dtype/float16-extremes-with-gaps, outcome: wrong-value, data: cd4f88dffa38}
      - {case: tensor/dtype/bfloat16-extremes-with-gaps, outcome: wrong-value, data: 3c1d60e83ef0}
      - {case: tensor/combination/zip-bool-narrowed-1mib-2d, outcome: wrong-value, data: fa4f65666b4b}
      - {case: tensor/combination/zip-bfloat16-narrowed-tiny-3d-shared-nested, outcome: wrong-value, data: a1634887ede2}
      - {case: tensor/combination/zip-bfloat16-expanded-1mib-shared-nested, outcome: wrong-value, data: e06b189c19a8}
      - {case: tensor/combination/zip-float16-expanded-tiny-3d-nested, outcome: wrong-value, data: 0f82c9841e30}
      - {case: tensor/combination/zip-float16-expanded-1mib-shared-nested, outcome: wrong-value, data: 2a5086798b89}
      - {case: tensor/combination/zip-int64-stepped-1mib-nested, outcome: wrong-value, data: 5dcdabbc2383}
      - {case: tensor/combination/zip-float16-narrowed-tiny-4d-grad-shared, outcome: wrong-value, data: 6294d0a4346c}
      - {case: tensor/combination/zip-bool-stepped-1mib-5d-nested, outcome: wrong-value, data: 1cab561aa7a6}
      - {case: tensor/combination/zip-float32-narrowed-1mib-2d-shared-statedict, outcome: wrong-value, data: 135d6cc0418b}
      - {case: tensor/combination/zip-bfloat16-stepped-1mib-statedict, outcome: wrong-value, data: 7fb4e3f12d9c}
      - {case: tensor/combination/zip-int64-narrowed-tiny-5d-tied-statedict, outcome: wrong-value, data: c6efdbafc961}
      - {case: tensor/combination/zip-int64-narrowed-1mib-3d-nested, outcome: wrong-value, data: 7c4fc2c5fedf}
      - {case: tensor/combination/zip-float32-stepped-1mib-grad-shared-statedict, outcome: wrong-value, data: a09fc86cbe2f}
      - {case: tensor/combination/zip-float16-narrowed-1mib-3d-shared, outcome: wrong-value, data: ccd76fa64a30}
      - {case: tensor/combination/zip-int64-stepped-tiny, outcome: wrong-value, data: a70b11a37708}
      - {case: tensor/combination/zip-float16-stepped-1mib-grad, outcome: wrong-value, data: 4b7b1bb7601b}
      - {case: tensor/combination/zip-bfloat16-stepped-tiny-2d-grad-statedict, outcome: wrong-value, data: d214c8173284}
      - {case: tensor/combination/zip-int32-narrowed-128kib-3d-shared-list, outcome: wrong-value, data: 86ac6499922c}
      - {case: tensor/combination/zip-int32-stepped-128kib-4d-shared-nested, outcome: wrong-value, data: 7d4c68b0ed2c}
      - {case: tensor/combination/zip-int32-stepped-tiny-4d-tied-list, outcome: wrong-value, data: 6ace0ee88b3a}
      - {case: tensor/combination/zip-float32-narrowed-128kib-3d-grad-tied, outcome: wrong-value, data: 7f76a09fe846}
      - {case: tensor/combination/zip-int64-stepped-128kib, outcome: wrong-value, data: 0228c2b0fb99}
      - {case: tensor/combination/legacy-float16-expanded-tiny-grad-shared, outcome: wrong-value, data: 51455792d9da}
      - {case: tensor/combination/legacy-bfloat16-stepped-1mib-4d-shared-nested, outcome: wrong-value, data: f69bb41cbc8e}
      - {case: tensor/combination/legacy-float32-expanded-1mib-3d-list, outcome: wrong-value, data: 4dce5bfb4ed7}
      - {case: tensor/combination/legacy-bfloat16-narrowed-tiny-2d-tied-statedict, outcome: wrong-value, data: 610077bb05ef}
      - {case: tensor/combination/legacy-bfloat16-expanded-tiny-grad-tied, outcome: wrong-value, data: a33f1b75399b}
      - {case: tensor/combination/legacy-bool-expanded-tiny, outcome: wrong-value, data: f20fb7f7c84e}
      - {case: tensor/combination/legacy-bool-stepped-tiny-3d-shared-nested, outcome: wrong-value, data: d1864589fa05}
      - {case: tensor/combination/legacy-bool-narrowed-tiny-3d, outcome: wrong-value, data: 29d5bccc4067}
      - {case: tensor/combination/legacy-int64-stepped-128kib-2d-statedict, outcome: wrong-value, data: a4503ed2b2f5}
      - {case: tensor/combination/legacy-float32-stepped-128kib-5d-grad-tied-nested, outcome: wrong-value, data: 220d762cf2ff}
      - {case: tensor/combination/legacy-int64-narrowed-tiny-5d-shared-nested, outcome: wrong-value, data: 97c392fa2731}
      - {case: tensor/combination/legacy-int32-stepped-tiny-5d, outcome: wrong-value, data: d1a41f8ab18d}
      - {case: tensor/combination/tar-float32-narrowed-1mib-2d, outcome: wrong-value, data: ca8d0269024d}
      - {case: tensor/combination/tar-float32-expanded-tiny-tied-nested, outcome: wrong-value, data: de2dea957397}
      - {case: tensor/combination/tar-float32-stepped-1mib-5d-shared, outcome: wrong-value, data: 6a74746f808d}
      - {case: tensor/combination/zip-bfloat16-stepped-128kib-6d-statedict, outcome: wrong-value, data: d99bf857ee3e}
      - {case: tensor/combination/zip-int64-narrowed-tiny-2d-root, outcome: wrong-value, data: 433f286f1d52}
      - {case: tensor/combination/zip-float16-expanded-128kib-root, outcome: wrong-value, data: b3661d0ceb68}
      - {case: tensor/combination/zip-int64-narrowed-128kib-2d-shared-list-deflated, outcome: wrong-value, data: 82902d56a1be}
      - {case: tensor/alike/views-differ-in-strides-zip, outcome: wrong-value, data: 06c232d6c3e5}
      - {case: tensor/alike/views-differ-in-digits-zip, outcome: wrong-value, data: b2df54ba22dd}
      - {case: tensor/alike/views-differ-in-strides-legacy, outcome: wrong-value, data: 06c232d6c3e5}
      - {case: tensor/alike/views-differ-in-digits-legacy, outcome: wrong-value, data: b2df54ba22dd}
      - {case: tensor/size/at-each-size-to-16-mib-zip, outcome: wrong-value, data: cb6366837c41}
      - {case: tensor/size/at-each-size-to-16-mib-legacy, outcome: wrong-value, data: cb6366837c41}
      - {case: tensor/size/past-4-mib-columns, outcome: wrong-value, data: fde59d957d1c}
      - {case: tensor/size/past-4-mib-stepped, outcome: wrong-value, data: 5db2488995c6}
      - {case: tensor/size/storages-past-64-mib, outcome: wrong-value, data: ffdee5f9e1fd}
      - {case: tensor/size/long-dimension-as-stride, outcome: wrong-value, data: 8b109ff8b07f}
      - {case: tensor/family/cut-in-3-dimensions, outcome: wrong-value, data: 9973a93ccd88}
      - {case: tensor/family/cut-in-4-dimensions, outcome: wrong-value, data: f5dc3ffdc673}
      - {case: tensor/family/cut-in-5-dimensions, outcome: wrong-value, data: 93d32760ec50}
      - {case: tensor/combination/script-float16-narrowed-1mib-4d-shared, outcome: wrong-value, data: 8672044604cc}
      - {case: tensor/combination/script-float16-expanded-tiny, outcome: wrong-value, data: f110af19b06c}
      - {case: tensor/combination/script-bfloat16-stepped-1mib-4d-grad, outcome: wrong-value, data: c6f807f627ce}
      - {case: tensor/combination/script-float32-narrowed-tiny-5d-tied, outcome: wrong-value, data: f36b430ec3e2}
      - {case: tensor/combination/script-bfloat16-narrowed-tiny-4d, outcome: wrong-value, data: 5cbeca68289e}
      - {case: tensor/combination/script-float16-stepped-tiny-2d-tied-nested, outcome: wrong-value, data: 20481800e64a}
      - {case: tensor/combination/script-bfloat16-expanded-tiny-nested, outcome: wrong-value, data: 6236ea4c4254}
      - {case: tensor/combination/script-bool-expanded-tiny-tied, outcome: wrong-value, data: db6911b7031e}
      - {case: tensor/combination/script-bool-stepped-128kib-2d-parameter-shared, outcome: wrong-value, data: f590a091f6aa}
      - {case: tensor/combination/script-bool-narrowed-tiny-4d-shared-nested, outcome: wrong-value, data: 0d7cb785b399}
      - {case: tensor/combination/script-int64-stepped-tiny-tied, outcome: wrong-value, data: aaa9fb71ca49}
      - {case: tensor/combination/script-float32-stepped-tiny-5d-parameter-nested, outcome: wrong-value, data: 933ccd8718d4}
      - {case: tensor/combination/script-int64-narrowed-tiny-5d-parameter-nested, outcome: wrong-value, data: 2d4a532aa2d2}
      - {case: tensor/combination/lite-float16-narrowed-1mib-3d-grad-shared-nested, outcome: wrong-value, data: 6c9741796d78}
      - {case: tensor/combination/lite-bfloat16-stepped-1mib-3d-nested, outcome: wrong-value, data: ecf45133f570}
      - {case: tensor/combination/lite-float32-narrowed-tiny-4d, outcome: wrong-value, data: 1e6e03d0b973}
      - {case: tensor/combination/lite-bfloat16-narrowed-tiny-4d-tied-nested, outcome: wrong-value, data: 4cc1b6365c7b}
      - {case: tensor/combination/lite-float16-stepped-tiny-5d, outcome: wrong-value, data: 65b0a26420a5}
      - {case: tensor/combination/lite-bfloat16-expanded-tiny-3d-parameter, outcome: wrong-value, data: 2cd6a9273ba8}
      - {case: tensor/combination/lite-bool-stepped-tiny-3d, outcome: wrong-value, data: b40923463198}
      - {case: tensor/combination/lite-bool-narrowed-tiny-5d-parameter, outcome: wrong-value, data: f2445923fd7a}
      - {case: tensor/combination/lite-int64-stepped-tiny-5d-parameter-nested, outcome: wrong-value, data: 53f5c03795ad}
      - {case: tensor/combination/lite-float32-stepped-tiny-5d-shared, outcome: wrong-value, data: "759170789707"}
      - {case: tensor/combination/lite-int64-narrowed-tiny-3d, outcome: wrong-value, data: 5482c0ab5a46}
      - {case: tensor/combination/lite-int32-narrowed-tiny-2d-tied-nested, outcome: wrong-value, data: 8b27ad497134}
      - {case: tensor/combination/script-float32-stepped-128kib-6d, outcome: wrong-value, data: 3003beb854f5}
      - {case: tensor/combination/script-float16-stepped-tiny-5d-parameter-tied-deflated, outcome: wrong-value, data: e2c821b558f1}
      - {case: tensor/combination/lite-float32-stepped-128kib-6d-grad, outcome: wrong-value, data: ee8992bbe4bb}
      - {case: tensor/view/bad-stride-too-long, outcome: wrong-value, data: varies}
      - {case: tensor/scale/bad-view-of-rows-past-1-mib, outcome: wrong-value, data: varies}
      - {case: tensor/view/bad-last-stride-too-long, outcome: wrong-value, data: varies}
      - {case: tensor/view/bad-extent-wraps-64-bits, outcome: wrong-value, data: varies}
      - {case: tensor/form/deflated-after-a-file-like-it, outcome: wrong-value, data: da99d43ce48f}
      - {case: tensor/family/unused-strides-past-64-kib, outcome: wrong-value, data: abc6277087d3}
      - {case: tensor/form/legacy-parts-in-any-order, outcome: wrong-value, data: 42405a209b2d}
      - {case: tensor/form/script-parts-in-any-order, outcome: wrong-value, data: 42405a209b2d}
      - {case: tensor/form/deflated-parts-in-any-order, outcome: wrong-value, data: 42405a209b2d}
      - {case: tensor/form/large-and-backwards, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/form/large-and-with-long-local-extras, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/form/large-and-partly-deflated, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/form/tar-parts-in-any-order, outcome: wrong-value, data: 42405a209b2d}
      - {case: tensor/form/large-and-aligned-to-pages, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/form/large-and-commented, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/form/large-and-zip64, outcome: wrong-value, data: 41fab9bf27e1}
      - {case: tensor/form/large-and-deflated-zip64, outcome: wrong-value, data: 41fab9bf27e1}

  - reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides (nn/state.py, permute_indexes in _rebuild_tensor_v2)."
    cases:
      - {case: tensor/view/channels-last, outcome: false-reject, excludes: [tensors.permuted]}
      - {case: tensor/view/channels-last-3d, outcome: false-reject}
      - {case: tensor/view/rank-7, outcome: false-reject}
      - {case: tensor/view/permuted-021, outcome: false-reject}
      - {case: tensor/view/permuted-102, outcome: false-reject}
      - {case: tensor/view/every-permutation-of-equal-lengths, outcome: false-reject}
      - {case: tensor/view/every-permutation-of-unequal-lengths, outcome: false-reject}
      - {case: tensor/combination/zip-bfloat16-permuted-tiny-4d-nested, outcome: false-reject}
      - {case: tensor/combination/zip-float32-permuted-1mib-3d-shared-statedict, outcome: false-reject}
      - {case: tensor/combination/zip-float32-permuted-tiny-5d-shared, outcome: false-reject}
      - {case: tensor/combination/zip-bool-permuted-1mib-3d, outcome: false-reject}
      - {case: tensor/combination/zip-bfloat16-permuted-1mib-4d, outcome: false-reject}
      - {case: tensor/combination/zip-float16-permuted-1mib-3d-grad-statedict, outcome: false-reject}
      - {case: tensor/combination/zip-int64-permuted-1mib-3d, outcome: false-reject}
      - {case: tensor/combination/legacy-float32-permuted-tiny-4d, outcome: false-reject}
      - {case: tensor/combination/legacy-bfloat16-permuted-tiny-3d-shared-list, outcome: false-reject}
      - {case: tensor/combination/legacy-bool-permuted-tiny-5d-tied-nested, outcome: false-reject}
      - {case: tensor/combination/tar-float32-permuted-tiny-5d-list, outcome: false-reject}
      - {case: tensor/combination/zip-float32-permuted-tiny-6d-grad-tied, outcome: false-reject}
      - {case: tensor/combination/zip-bool-permuted-tiny-6d-list, outcome: false-reject}
      - {case: tensor/size/past-4-mib-channels-last, outcome: false-reject}
      - {case: tensor/family/permuted-in-4-dimensions, outcome: false-reject}

  - reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/basic/empty-columns, outcome: false-reject, excludes: [empty-tensors]}
      - {case: tensor/basic/empty-middle, outcome: false-reject}
      - {case: tensor/combination/zip-int32-offset-empty-3d, outcome: false-reject}
      - {case: tensor/combination/zip-float32-permuted-empty-2d-grad-tied-list, outcome: false-reject}
      - {case: tensor/combination/zip-int64-whole-empty-4d-shared-list, outcome: false-reject}
      - {case: tensor/combination/legacy-float32-offset-empty-5d-nested, outcome: false-reject}

  - reason: "VIEW-STRIDES: an assertion refuses to permute bfloat16 (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/dtype/bfloat16-extremes-transposed, outcome: false-reject}

  - reason: "VIEW-NEG: the argument metadata, which has the flags, is dropped (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/flag/neg-float32, outcome: wrong-value, data: f21e439d8a08, excludes: [tensors.flags]}
      - {case: tensor/flag/neg-float16, outcome: wrong-value, data: dda7d9b2c787}
      - {case: tensor/flag/neg-bfloat16, outcome: wrong-value, data: dc676adacb1f}
      - {case: tensor/flag/neg-int64, outcome: wrong-value, data: 30b4cad101c6}
      - {case: tensor/flag/neg-imaginary-part, outcome: wrong-value, data: 3512f9ebecdf}
      - {case: tensor/legacy/neg-flag, outcome: wrong-value, data: 5ef9730b2066}
      - {case: tensor/flag/neg-no-dimensions, outcome: wrong-value, data: 986732e8a5be}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-neg-shared-list, outcome: wrong-value, data: 748a7b889be9}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-neg-nested, outcome: wrong-value, data: 6851044bc165}
      - {case: tensor/combination/zip-int64-narrowed-128kib-2d-neg-statedict, outcome: wrong-value, data: f6a6d9c4b5c0}
      - {case: tensor/combination/zip-float16-expanded-128kib-neg-tied, outcome: wrong-value, data: 6afa7921ba10}
      - {case: tensor/combination/legacy-float16-expanded-tiny-neg-tied-list, outcome: wrong-value, data: 62b4ad49fab1}
      - {case: tensor/alike/views-differ-in-neg, outcome: wrong-value, data: 21af1afd006a}
      - {case: tensor/alike/views-differ-in-neg-first, outcome: wrong-value, data: 063e3e71965d}
      - {case: tensor/alike/medium-views-differ-in-neg, outcome: wrong-value, data: 7b23f8253cd3}
      - {case: tensor/alike/large-views-differ-in-neg, outcome: wrong-value, data: 47b4ff4043a2}
      - {case: tensor/size/past-4-mib-neg, outcome: wrong-value, data: 15aab107ebb8}
      - {case: tensor/alike/large-overlapping-views-neg, outcome: wrong-value, data: a4d64a93cf0d}
      - {case: tensor/form/zip-neg-beside-plain-views, outcome: wrong-value, data: 6f4218549352}
      - {case: tensor/form/deflated-neg-beside-plain-views, outcome: wrong-value, data: 6f4218549352}
      - {case: tensor/form/legacy-neg-beside-plain-views, outcome: wrong-value, data: 6f4218549352}

  - reason: "VIEW-MALFORMED: a size of -1 is used as a Python index, and then for reshape (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/view/bad-negative-size, outcome: wrong-value, data: varies}

  - reason: "ORDER-BIG: the byteorder record is not read (nn/state.py, torch_load)."
    cases:
      - {case: tensor/order/big-float32, outcome: wrong-value, data: 6531a1306d15, excludes: [tensors.big-endian]}
      - {case: tensor/crowd/big-endian-large-storages-within-objects, outcome: wrong-value, data: bbac92777dca}
      - {case: tensor/crowd/big-endian-layers-of-equal-sizes, outcome: wrong-value, data: aa6188ca1556}
      - {case: tensor/crowd/big-endian-named-again-after-16-mib, outcome: wrong-value, data: 79695771fd6d}
      - {case: tensor/crowd/big-endian-named-again-after-hundreds, outcome: wrong-value, data: 998b65811856}
      - {case: tensor/order/big-float16, outcome: wrong-value, data: 6a675656880a}
      - {case: tensor/order/big-bfloat16, outcome: wrong-value, data: 40e4d3623f54}
      - {case: tensor/order/big-int64, outcome: wrong-value, data: b242dd2f6060}
      - {case: tensor/order/big-int32, outcome: wrong-value, data: d1e93c676000}
      - {case: tensor/order/big-shared, outcome: wrong-value, data: f44addc27f70}
      - {case: tensor/order/big-overlapping, outcome: wrong-value, data: 3682c041304d}
      - {case: tensor/order/big-mixed, outcome: wrong-value, data: cb0f0ce0b89b}
      - {case: tensor/order/big-long, outcome: wrong-value, data: cb292908371e}
      - {case: tensor/order/big-record-last, outcome: wrong-value, data: eb8df228a2b8}
      - {case: tensor/archive/deflated-big-endian, outcome: wrong-value, data: 40a45c0d2426}
      - {case: tensor/order/big-numpy, outcome: wrong-value, data: eb8df228a2b8}
      - {case: tensor/dtype/int64-extremes-big-endian, outcome: wrong-value, data: 4a6c6920b845}
      - {case: tensor/dtype/int32-extremes-big-endian, outcome: wrong-value, data: 6c27bd2a35cf}
      - {case: tensor/dtype/float32-extremes-big-endian, outcome: wrong-value, data: 3953e4d77852}
      - {case: tensor/dtype/float16-extremes-big-endian, outcome: wrong-value, data: 36ba51ed82b6}
      - {case: tensor/dtype/bfloat16-extremes-big-endian, outcome: wrong-value, data: 8b26f24008e3}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-shared-big, outcome: wrong-value, data: d0b7eae69bb7}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-big, outcome: wrong-value, data: 4a5dfb43123d}
      - {case: tensor/combination/zip-int64-narrowed-tiny-2d-big, outcome: wrong-value, data: fd219021b668}
      - {case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big, outcome: wrong-value, data: b0d99bc1b191}
      - {case: tensor/combination/zip-float16-whole-tiny-root-big, outcome: wrong-value, data: 40f447bb47f7}
      - {case: tensor/alike/swapped-once, outcome: wrong-value, data: 708f0d861c46}
      - {case: tensor/size/past-16-mib-big-endian, outcome: wrong-value, data: 1a638c93e82f}
      - {case: tensor/size/views-past-64-mib-big-endian, outcome: wrong-value, data: fc3fd344d0bb}
      - {case: tensor/alike/large-overlapping-views-big-endian, outcome: wrong-value, data: 622b9ce24be8}
      - {case: tensor/alike/file-after-another-big-endian-one, outcome: wrong-value, data: 86ba141b22c9}
      - {case: tensor/size/many-storages-big-endian, outcome: wrong-value, data: 7b18843d8aa1}
      - {case: tensor/script/big-endian, outcome: wrong-value, data: db05b3396cff, excludes: [big-endian-modules]}
      - {case: tensor/combination/script-float32-whole-tiny-2d-nested-big, outcome: wrong-value, data: b70eeb2aaa4e}
      - {case: tensor/form/big-endian-empty-storages-between, outcome: wrong-value, data: 012be7de123f}
      - {case: tensor/form/big-endian-storages-that-look-alike, outcome: wrong-value, data: ae09a2b7e06e}
      - {case: tensor/form/big-endian-parts-in-any-order, outcome: wrong-value, data: e031b1c9e377}
      - {case: tensor/form/deflated-big-endian-parts-in-any-order, outcome: wrong-value, data: e031b1c9e377}
      - {case: tensor/form/big-endian-neg-beside-plain-views, outcome: wrong-value, data: dd26dbdbd48a}

  - reason: "STORAGE-MISSING: a tensor whose storage is not in the file becomes None (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/storage/bad-no-record-first, outcome: wrong-value, data: varies}
      - {case: tensor/storage/bad-no-record-last, outcome: wrong-value, data: varies}
      - {case: tensor/scale/bad-no-record-past-8-mib, outcome: wrong-value, data: varies}
      - {case: tensor/archive/bad-storage-in-a-longer-folder, outcome: wrong-value, data: varies}
      - {case: tensor/storage/bad-no-record-empty, outcome: wrong-value, data: varies}
      - {case: tensor/legacy/bad-unlisted-storage, outcome: wrong-value, data: varies}
      - {case: tensor/script/bad-storage-missing, outcome: wrong-value, data: varies}

  - reason: "STORAGE-FIRST-FOLDER: only data/ is searched for storages, and not tensors/ (nn/state.py, storage_source in torch_load)."
    cases:
      - {case: tensor/captured/torch-1.4.0/flat, outcome: wrong-value, data: 511ae3bb9bef}
      - {case: tensor/captured/torch-1.4.0/views, outcome: wrong-value, data: 87d089f90a56}

  - reason: "STORAGE-KEY: records that end in .pkl are not taken for storages (nn/state.py, storage_source in torch_load)."
    cases:
      - {case: tensor/storage/keys-words, outcome: wrong-value, data: fc9408ca2f2b}

  - reason: "STORAGE-KEY: an integer key is looked up as it is, and matches no record's name (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/storage/odd-integer-keys, outcome: wrong-value, data: 4d705d44cfca}

  # The garbage collector ends the mapping, so these vary with when it runs. Some files then meet another bug, or none.
  - reason: "STORAGE-OWN-FILE: the disk device of a path is kept with its open file and mapping, so a file that replaces it is not read (runtime/ops_disk.py, DiskDevice._might_open)."
    cases:
      - {case: tensor/alike/file-after-other-weights-at-its-path, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/alike/file-after-a-longer-one-at-its-path, outcome: [false-reject, pass]}
      - {case: tensor/alike/file-after-one-of-its-size-zip, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/alike/file-after-one-of-its-size-legacy, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/alike/file-after-the-same-start-at-its-path, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/zip-after-each-other-form, outcome: [false-reject, pass]}
      - {case: tensor/form/big-endian-after-a-refusal, outcome: [unsupported, wrong-value], data: varies}
      - {case: tensor/form/legacy-after-a-refusal, outcome: [false-reject, pass]}
      - {case: tensor/form/legacy-after-each-other-form, outcome: [false-reject, pass]}
      - {case: tensor/form/legacy-after-a-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/lite-after-a-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/script-after-a-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/tar-after-a-refusal, outcome: [false-reject, pass]}
      - {case: tensor/form/big-endian-after-a-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/no-crc-after-a-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/tar-after-a-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/legacy-after-a-large-file-like-it, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/script-after-a-large-file-like-it, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/big-endian-after-a-large-file-like-it, outcome: wrong-value, data: varies}
      - {case: tensor/form/no-crc-after-a-large-file-like-it, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/tar-after-a-large-file-like-it, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/zip-after-another-layout, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/legacy-after-another-layout, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/script-after-another-layout, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/big-endian-after-another-layout, outcome: wrong-value, data: varies}
      - {case: tensor/form/no-crc-after-another-layout, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/form/tar-after-another-layout, outcome: [false-reject, wrong-value], data: varies}

  - reason: "LEGACY-VIEW: the view in a persistent id is ignored, so the root is read from its start (nn/state.py, _rebuild_tensor_v2)."
    cases:
      - {case: tensor/legacy/view-tensor, outcome: wrong-value, data: c35475324e3b}
      - {case: tensor/legacy/view-before-its-root, outcome: wrong-value, data: b77d59f90fc7}
      - {case: tensor/legacy/view-of-int64, outcome: wrong-value, data: 17ba2e6311b4}
      - {case: tensor/legacy/view-past-its-root, outcome: wrong-value, data: varies}
      - {case: tensor/legacy/bad-past-a-storage-view, outcome: wrong-value, data: varies}

  - reason: "LEGACY-LAYOUT: one unpickler reads all the pickles, and its leftover memo shifts the indices of MEMOIZE (nn/state.py, the last branch of torch_load)."
    cases:
      - {case: tensor/legacy/protocol-4, outcome: false-reject, excludes: [tensors.protocol-4]}
      - {case: tensor/legacy/protocol-5, outcome: false-reject}
      - {case: tensor/size/pickle-past-1-mib-legacy-protocol-4, outcome: false-reject}
      - {case: tensor/neighbour/values-of-numpy-in-legacy-protocol-5, outcome: false-reject}

  - reason: "PICKLE-PYTHON2: no encoding is given, so byte strings are decoded as ASCII (nn/state.py, TorchPickle)."
    cases:
      - {case: tensor/legacy/python2, outcome: false-reject}

  - reason: "FORMAT-CONTENT: an end record within a tensor's bytes makes it take the file for an archive (nn/state.py, is_zipfile in torch_load)."
    cases:
      - {case: tensor/legacy/holding-zip-end-record, outcome: false-reject}
      - {case: tensor/neighbour/plain-values-in-legacy, outcome: false-reject}
      - {case: tensor/neighbour/plain-values-in-legacy-protocol-5, outcome: false-reject}

  - reason: "TAR-VIEW: the list of views, after the storages, is not read (nn/state.py, the tar branch of torch_load)."
    cases:
      - {case: tensor/tar/view-tensor, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/tar/view-with-offset, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/tar/view-before-its-root, outcome: wrong-value, data: 4d705d44cfca}

  - reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows (nn/state.py, intercept in torch_load)."
    cases:
      - {case: tensor/tar/twelve-tensors, outcome: false-reject, excludes: [tensors.tar]}
      - {case: tensor/combination/tar-int64-offset-1mib-2d, outcome: false-reject}
      - {case: tensor/combination/tar-float16-permuted-1mib-2d, outcome: false-reject}
      - {case: tensor/combination/tar-int64-whole-1mib-list, outcome: false-reject}
      - {case: tensor/combination/tar-float16-whole-tiny-3d-tied-statedict, outcome: false-reject}
      - {case: tensor/combination/tar-int64-permuted-tiny-2d-tied, outcome: false-reject}
      - {case: tensor/combination/tar-float16-offset-tiny-3d, outcome: false-reject}
      - {case: tensor/combination/tar-int32-offset-tiny-0d-shared-nested, outcome: false-reject}
      - {case: tensor/combination/tar-int64-whole-tiny-6d-shared-list, outcome: false-reject}

  - reason: "TAR-LAYOUT: storage_type is left over from the loop before, so every tensor gets the dtype of the last storage (nn/state.py, the tar branch of torch_load)."
    cases:
      - {case: tensor/tar/nested, outcome: false-reject}
      - {case: tensor/form/tar-storages-that-look-alike, outcome: false-reject}

  - reason: "VALUE-NUMPY: the data of an empty array is a call of bytes, which it replaces by a dummy class that numpy refuses (nn/state.py, TorchPickle.find_class)."
    cases:
      - {case: tensor/beside/numpy-of-one-dtype, outcome: false-reject}
      - {case: tensor/neighbour/values-of-numpy-in-legacy, outcome: false-reject}
      - {case: tensor/neighbour/values-of-numpy-in-protocol-1, outcome: false-reject}

  - reason: "SCRIPT-QUALIFIER: a module's class is looked up in Python if its qualifier starts with collections, so the module becomes an empty Counter (nn/state.py, TorchPickle.find_class)."
    cases:
      - {case: tensor/script/qualifier-of-a-package, outcome: wrong-value, data: 33f4f54b3eba}

  - reason: "ZIP64-COUNT: each entry of an archive costs several tensor operations, of milliseconds each (nn/state.py, zip_extract)."
    cases:
      - {case: tensor/archive/entries-past-65535, outcome: timeout}

  - reason: "ZIP-OFFSET: Python's zipfile takes the directory to end where the end record starts (nn/state.py, zip_extract)."
    cases:
      - {case: tensor/archive/gap-after-directory, outcome: false-reject}

  - reason: "ZIP64-END: Python's zipfile, in some releases, looks for the ZIP64 end record at a fixed distance (nn/state.py, zip_extract)."
    cases:
      - {case: tensor/archive/zip64-end-extended, outcome: [false-reject, pass]}
