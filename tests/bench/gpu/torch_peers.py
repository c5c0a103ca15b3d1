"""Times PyTorch's kernels on the batch-1 cases of a folder of results, and prints how Headroom's compare."""

import json
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

GROUP = 128
Call = Callable[[], torch.Tensor]
Result = dict[str, Any]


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
    return torch.randn(shape, device="cuda", dtype=dtype)


def fp16(rows: int, cols: int) -> Call:
    return partial(torch.nn.functional.linear, normal(1, cols), normal(rows, cols))


@torch.compile(dynamic=False, options={"coordinate_descent_tuning": True})
def weight_only(inputs: torch.Tensor, codes: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.linear(inputs, codes.to(inputs.dtype)) * scales


def int8(rows: int, cols: int) -> Call:
    codes = torch.randint(-128, 128, (rows, cols), device="cuda", dtype=torch.int8)
    return partial(weight_only, normal(1, cols), codes, normal(rows))


def int4(rows: int, cols: int) -> Call:
    codes = torch.randint(0, 256, (rows, cols // 2), device="cuda", dtype=torch.uint8)
    packed = torch._convert_weight_to_int4pack(codes, 8)
    scales = normal(cols // GROUP, rows, 2, dtype=torch.bfloat16)
    return partial(torch._weight_int4pack_mm, normal(1, cols, dtype=torch.bfloat16), packed, GROUP, scales)


def attention(case: Result) -> Call:
    queries = normal(case["batch"], case["heads"], 1, case["head_size"])
    keys, values = (normal(case["batch"], case["kv_heads"], case["seq"], case["head_size"]) for _ in range(2))
    return partial(torch.nn.functional.scaled_dot_product_attention, queries, keys, values, enable_gqa=True)


def compare(name: str, case: Result, make: Callable[[], Call]) -> None:
    seconds = seconds_per_call(make, case["bytes_read"])
    print(f"{name}: {seconds * 1e6:.1f} µs; Headroom is {seconds / case['seconds']:.2f} times as fast", flush=True)


def main(folder: Path) -> None:
    for case in json.loads((folder / "paged-kv.json").read_text())["results"]:
        if case["kv"] == "fp16" and case["block"]:
            name = f"Contiguous SDPA, {case['kv_heads']} KV heads, batch {case['batch']}"
            compare(name, case, partial(attention, case))
    cases = [case for case in json.loads((folder / "gemv.json").read_text())["results"] if case["batch"] == 1]
    # INT8 goes last, and at the first shape only, because compiling it is slow.
    for make, count in ((fp16, None), (int4, None), (int8, 1)):
        for case in [case for case in cases if case["weights"] == make.__name__][:count]:
            rows, cols = case["rows"], case["cols"]
            compare(f"{make.__name__} {rows} x {cols}", case, partial(make, rows, cols))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
