"""Times other projects' kernels on the cases of a folder of results, and prints how Headroom's compare.

Usage: torch_peers.py FOLDER [PEER...]. It needs PyTorch, and leaves out any other peer that is not installed.
"""

import importlib
import importlib.util
import json
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

GROUP = 128
Call = Callable[[], Any]
Case = dict[str, Any]


def seconds_per_call(make: Callable[[], Call], size: int) -> float:
    """Rotates through copies far larger than L2 inside one CUDA graph, as Headroom's own timing does."""
    cache = torch.cuda.get_device_properties(0).L2_cache_size
    calls = [make() for _ in range(min(256, -(-20 * cache // size)))]
    turns = calls * -(-16 // len(calls))
    for call in calls:
        call()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for call in turns:
            call()
    times = []
    for _ in range(9):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        graph.replay()
        start.record()
        graph.replay()
        stop.record()
        stop.synchronize()
        times.append(start.elapsed_time(stop) / 1e3 / len(turns))
    return float(statistics.median(times))


def normal(*shape: int, dtype: torch.dtype = torch.float16) -> torch.Tensor:
    return torch.randn(shape, device="cuda", dtype=torch.float16).to(dtype)


def random_bytes(*shape: int) -> torch.Tensor:
    return torch.randint(0, 256, shape, device="cuda", dtype=torch.uint8)


@torch.compile(dynamic=False, options={"coordinate_descent_tuning": True})
def weight_only(inputs: torch.Tensor, codes: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.linear(inputs, codes.to(inputs.dtype)) * scales


def torch_int8(case: Case) -> Call:
    codes = random_bytes(case["rows"], case["cols"]).view(torch.int8)
    return partial(weight_only, normal(case["batch"], case["cols"]), codes, normal(case["rows"]))


def torch_int4(case: Case) -> Call:
    packed = torch._convert_weight_to_int4pack(random_bytes(case["rows"], case["cols"] // 2), 8)
    scales = normal(case["cols"] // GROUP, case["rows"], 2, dtype=torch.bfloat16)
    inputs = normal(case["batch"], case["cols"], dtype=torch.bfloat16)
    return partial(torch._weight_int4pack_mm, inputs, packed, GROUP, scales)


def marlin(case: Case) -> Call:
    rows, cols, batch = case["rows"], case["cols"], case["batch"]
    codes = random_bytes(cols // 16, rows * 8).view(torch.int32)
    locks = torch.zeros(rows // 8, device="cuda", dtype=torch.int32)
    multiply = importlib.import_module("marlin").mul
    return partial(multiply, normal(batch, cols), codes, normal(batch, rows), normal(cols // GROUP, rows), locks)


def sdpa(backend: SDPBackend, case: Case) -> Call:
    """On a contiguous cache, which pays nothing for paging."""
    queries = normal(case["batch"], case["heads"], 1, case["head_size"])
    keys, values = (normal(case["batch"], case["kv_heads"], case["seq"], case["head_size"]) for _ in range(2))
    attend = sdpa_kernel(backend)(torch.nn.functional.scaled_dot_product_attention)
    return partial(attend, queries, keys, values, enable_gqa=True)


def flashinfer(tensor_cores: bool, case: Case) -> Call:
    batch, block, heads, kv_heads, size = (case[key] for key in ("batch", "block", "heads", "kv_heads", "head_size"))
    pages = case["seq"] // block
    dtype = torch.float16 if case["kv"] == "fp16" else torch.float8_e4m3fn
    wrapper = importlib.import_module("flashinfer").BatchDecodeWithPagedKVCacheWrapper(
        torch.zeros(128 << 20, device="cuda", dtype=torch.uint8), "HND", use_tensor_cores=tensor_cores
    )
    starts, table, last = torch.arange(batch + 1) * pages, torch.randperm(batch * pages), torch.full([batch], block)
    indices = (each.int().cuda() for each in (starts, table, last))
    wrapper.plan(*indices, heads, kv_heads, size, block, q_data_type=torch.float16, kv_data_type=dtype)
    return partial(
        wrapper.run, normal(batch, heads, size), normal(batch * pages, 2, kv_heads, block, size, dtype=dtype)
    )


class Peer(NamedTuple):
    package: str
    covers: Callable[[Case], bool]
    variants: list[Callable[[Case], Call]]  # The fastest counts.


def is_paged(case: Case, *formats: str) -> bool:
    return case.get("kv") in formats and case["block"] is not None and case["lengths"] == "full"


PEERS = {
    "sdpa": Peer(
        "torch",
        lambda case: is_paged(case, "fp16"),
        [partial(sdpa, SDPBackend.FLASH_ATTENTION), partial(sdpa, SDPBackend.CUDNN_ATTENTION)],
    ),
    "torch-int4": Peer("torch", lambda case: case.get("weights") == "int4", [torch_int4]),
    "marlin": Peer("marlin", lambda case: case.get("weights") == "int4", [marlin]),
    "flashinfer": Peer(
        "flashinfer",
        lambda case: is_paged(case, "fp16", "fp8"),
        [partial(flashinfer, False), partial(flashinfer, True)],
    ),
    # Compiling it is slow, so it goes last, and at the largest shape only.
    "torch-int8": Peer(
        "torch",
        lambda case: case.get("weights") == "int8" and case["batch"] == 1 and case["cols"] > 16384,
        [torch_int8],
    ),
}


def describe(case: Case) -> str:
    if case["kernel"] == "gemv":
        return f"{case['rows']} x {case['cols']}, batch {case['batch']}"
    return f"{case['kv']}, {case['heads']} heads over {case['kv_heads']}, {case['batch']} x {case['seq']} tokens"


def main(folder: Path, names: list[str]) -> None:
    files = (folder / "gemv.json", folder / "paged-kv.json")
    cases = [case for file in files for case in json.loads(file.read_text())["results"]]
    for name in names:
        peer = PEERS[name]
        if importlib.util.find_spec(peer.package) is None:
            print(f"{name} is not installed, so it is not compared")
            continue
        for case in filter(peer.covers, cases):
            seconds = min(seconds_per_call(partial(make, case), case["bytes_read"]) for make in peer.variants)
            ratio = seconds / case["seconds"]
            print(
                f"{name}, {describe(case)}: {seconds * 1e6:.1f} µs; Headroom has {ratio:.2f} times its speed",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(PEERS))
