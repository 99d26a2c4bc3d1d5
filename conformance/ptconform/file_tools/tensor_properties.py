"""The names that are PyTorch's own on a tensor. It sets a tensor's attributes one by one."""

# Loading fails on a plain tensor with an attribute of such a name.
REFUSED = {
    *("H", "T", "data", "device", "dtype", "grad", "grad_dtype", "grad_fn", "imag", "is_cpu"),
    *("is_cuda", "is_ipu", "is_leaf", "is_maia", "is_meta", "is_mkldnn", "is_mps", "is_mtia"),
    *("is_nested", "is_quantized", "is_sparse", "is_sparse_csr", "is_vulkan", "is_xla", "is_xpu"),
    *("itemsize", "layout", "mH", "mT", "name", "nbytes", "ndim", "output_nr", "real"),
    *("retains_grad", "shape"),
}
# These fail for some values, or change the tensor.
ALL = REFUSED | {"requires_grad", "volatile", "_base", "_version"}
