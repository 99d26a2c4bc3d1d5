"""The devices and layouts that PyTorch 2.13 and 2.16 both know without an extension."""

LAYOUTS = (
    "strided", "jagged", "_mkldnn", "sparse_coo", "sparse_csr", "sparse_csc", "sparse_bsr",
    "sparse_bsc",
)  # fmt: skip
DEVICES = (
    "cpu", "cuda", "fpga", "hip", "hpu", "ideep", "ipu", "lazy", "maia", "meta", "mkldnn", "mps",
    "mtia", "opencl", "opengl", "privateuseone", "ve", "vulkan", "xpu",
)  # fmt: skip
