"""Compare Headroom's model sizes with Hugging Face Transformers on randomly varied configs.

Each config is built on PyTorch's meta device, which allocates nothing. Its parameters are counted,
and its KV bytes and sliding layers are read from the attention modules. Needs `torch` and
`transformers`. Exits 1 if any config differs or is refused.
"""

import argparse
import copy
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

Config = dict[str, Any]

SEQ = 1 << 16  # Longer than any window below.
LEFT_OUT = object()
FLAG = (LEFT_OUT, True, False)
WINDOW = (LEFT_OUT, None, 96, 1000)


@dataclass
class Sizes:
    parameters: int
    kv_bytes_per_token: int
    kv_bytes: int | None  # One sequence of SEQ tokens; None for a hybrid, whose state counts too.


class Draw:
    """Writes one config, an option at a time."""

    def __init__(self, family: str, rng: random.Random) -> None:
        self.rng = rng
        self.config: Config = {"model_type": family}
        self.layers = rng.randint(1, 13)
        # 32 heads suit every family's default KV heads.
        self.heads = rng.choice((4, 12, 32, 32))
        self.hidden = self.heads * rng.choice((16, 24, 64))
        self.pick("vocab_size", rng.randint(51_000, 160_000))
        self.pick("tie_word_embeddings", *FLAG)

    def pick(self, key: str, *values: object) -> None:
        value = self.rng.choice(values)
        if value is not LEFT_OUT:
            self.config[key] = value

    def flags(self, *keys: str) -> None:
        for key in keys:
            self.pick(key, *FLAG)

    def width(self) -> int:
        return 8 * self.rng.randint(4, 400)

    def shape(self, width_key: str = "intermediate_size") -> None:
        self.config |= {
            "num_hidden_layers": self.layers,
            "hidden_size": self.hidden,
            "num_attention_heads": self.heads,
            width_key: self.width(),
        }

    def grouped(self) -> None:
        self.shape()
        self.pick("num_key_value_heads", 1, 2, self.heads, LEFT_OUT if self.heads == 32 else 4)
        self.pick("head_dim", LEFT_OUT, 32, 80)
        self.flags("attention_bias", "mlp_bias")

    def layer_types(self) -> None:
        kinds = self.rng.choices(("sliding_attention", "full_attention"), k=self.layers)
        self.pick("layer_types", LEFT_OUT, LEFT_OUT, kinds)

    def experts(self, *count_keys: str) -> None:
        self.pick(self.rng.choice(count_keys), 8, 16, 40)
        self.pick("num_experts_per_tok", 1, 2, 6)
        self.pick("moe_intermediate_size", self.width())


def windowed(draw: Draw) -> None:
    draw.grouped()
    draw.pick("sliding_window", *WINDOW)


def mixtral(draw: Draw) -> None:
    windowed(draw)
    draw.experts("num_local_experts", "num_experts")


def qwen(draw: Draw) -> None:
    windowed(draw)
    draw.flags("use_sliding_window")
    draw.pick("max_window_layers", LEFT_OUT, 0, 3)


def qwen_moe(draw: Draw) -> None:
    qwen(draw)
    draw.experts("num_local_experts", "num_experts")
    draw.pick("decoder_sparse_step", LEFT_OUT, 1, 2, 3)
    draw.pick("mlp_only_layers", LEFT_OUT, None, [], [0], [1, 2, 40])


def alternating(draw: Draw) -> None:
    draw.grouped()
    draw.pick("sliding_window", LEFT_OUT, 96, 1000)
    draw.pick("sliding_window_pattern", LEFT_OUT, 1, 2, 4)
    draw.layer_types()


def gemma3(draw: Draw) -> None:
    alternating(draw)
    text = draw.config | {"model_type": "gemma3_text"}
    draw.config = {"model_type": "gemma3", "text_config": text, "vision_config": {"num_hidden_layers": 24}}


def gpt_oss(draw: Draw) -> None:
    alternating(draw)
    draw.experts("num_local_experts", "num_experts")


def falcon(draw: Draw) -> None:
    draw.shape("ffn_hidden_size")
    draw.pick("ffn_hidden_size", None, draw.width())
    draw.flags("new_decoder_architecture", "multi_query", "parallel_attn", "bias", "alibi")
    draw.pick("num_ln_in_parallel_attn", LEFT_OUT, None, 1, 2)
    draw.pick("num_kv_heads", LEFT_OUT, 2, draw.heads)


def opt(draw: Draw) -> None:
    draw.shape("ffn_dim")
    draw.flags("do_layer_norm_before", "_remove_final_layer_norm", "enable_bias", "layer_norm_elementwise_affine")
    draw.pick("word_embed_proj_dim", LEFT_OUT, draw.hidden, 48)
    draw.pick("max_position_embeddings", LEFT_OUT, 700)


def gpt(draw: Draw) -> None:
    draw.pick(draw.rng.choice(("n_layer", "num_hidden_layers")), draw.layers)
    draw.pick(draw.rng.choice(("n_embd", "hidden_size")), draw.hidden)
    draw.pick(draw.rng.choice(("n_head", "num_attention_heads")), draw.heads)
    draw.pick(draw.rng.choice(("n_positions", "max_position_embeddings")), LEFT_OUT, 700)
    draw.pick("n_inner", LEFT_OUT, None, draw.width())


def neox(draw: Draw) -> None:
    draw.grouped()
    draw.flags("use_parallel_residual")


def deepseek(draw: Draw) -> None:
    draw.shape()
    draw.pick("num_key_value_heads", draw.heads)
    draw.flags("attention_bias", "mlp_bias")
    draw.experts("n_routed_experts")
    draw.pick("n_shared_experts", LEFT_OUT, 0, 1, 3)
    draw.pick("first_k_dense_replace", LEFT_OUT, 0, 1, 20)
    draw.pick("q_lora_rank", LEFT_OUT, None, 96)
    for key in ("kv_lora_rank", "qk_rope_head_dim", "qk_nope_head_dim", "v_head_dim"):
        draw.pick(key, LEFT_OUT, 32, 48, 160)


def nemotron(draw: Draw) -> None:
    draw.grouped()
    draw.experts("n_routed_experts")
    names = {"M": "mamba", "*": "attention", "-": "mlp", "E": "moe"}
    pattern = "*" + "".join(draw.rng.choices("M*-E", k=draw.layers - 1))
    if draw.rng.random() < 0.7:
        draw.config["hybrid_override_pattern"] = pattern
    else:
        draw.config["layers_block_type"] = [names[letter] for letter in pattern]
    draw.flags("use_bias", "use_conv_bias", "mamba_proj_bias")
    for key in ("mamba_num_heads", "mamba_head_dim", "ssm_state_size", "moe_shared_expert_intermediate_size"):
        draw.pick(key, LEFT_OUT, 16, 40)
    draw.pick("n_groups", LEFT_OUT, 1, 4)
    draw.pick("conv_kernel", LEFT_OUT, 2, 5)
    draw.pick("moe_latent_size", LEFT_OUT, None, 56)


FAMILIES: dict[str, Callable[[Draw], None]] = {
    "llama": Draw.grouped,
    "mistral": windowed,
    "mixtral": mixtral,
    "qwen2": qwen,
    "qwen3": qwen,
    "qwen3_moe": qwen_moe,
    "gemma2": alternating,
    "gemma3_text": alternating,
    "gemma3": gemma3,
    "phi3": windowed,
    "falcon": falcon,
    "opt": opt,
    "gpt2": gpt,
    "gptj": gpt,
    "gpt_neox": neox,
    "deepseek_v2": deepseek,
    "deepseek_v3": deepseek,
    "gpt_oss": gpt_oss,
    "nemotron_h": nemotron,
}


def cached_elements(module: Any, hidden: int) -> int:
    """What a module caches for one token, going by the shapes of its projections; 0 unless it is attention."""
    if hasattr(module, "kv_a_proj_with_mqa"):
        return int(module.kv_a_proj_with_mqa.out_features)
    if hasattr(module, "k_proj"):
        return int(module.k_proj.out_features + module.v_proj.out_features)
    if hasattr(module, "qkv_proj"):
        return int(module.qkv_proj.out_features - module.o_proj.in_features)
    if hasattr(module, "query_key_value"):
        return int(module.query_key_value.out_features - hidden)
    if hasattr(module, "c_attn"):
        return int(module.c_attn.nf - hidden)
    return 0


def transformers_sizes(config: Config) -> Sizes:
    torch, transformers = import_module("torch"), import_module("transformers")
    transformers.logging.set_verbosity_error()
    text = transformers.AutoConfig.for_model(**copy.deepcopy(config)).get_text_config()
    with torch.device("meta"):
        model = transformers.AutoModelForCausalLM.from_config(text)
    per_token = per_sequence = 0
    for module in model.modules():
        size = 2 * cached_elements(module, text.hidden_size)
        window = getattr(module, "sliding_window", getattr(text, "sliding_window", None))
        per_token += size
        per_sequence += size * (window or SEQ)
    hybrid = config["model_type"] == "nemotron_h"
    return Sizes(sum(each.numel() for each in model.parameters()), per_token, None if hybrid else per_sequence)


def headroom_sizes(cli: Path, config: Config, folder: Path) -> Sizes | str:
    """The sizes, or the message that the config was refused with."""
    file = folder / "config.json"
    file.write_text(json.dumps(config), encoding="utf-8")
    flags = ["--model", str(file), "--kv", "fp16", "--seq", str(SEQ), "--batch", "1", "--json"]
    run = subprocess.run([cli, "budget", *flags], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        return run.stderr.strip()
    budget = json.loads(run.stdout)
    hybrid = config["model_type"] == "nemotron_h"
    return Sizes(budget["parameters"], budget["kv_bytes_per_token"], None if hybrid else budget["kv_bytes"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", type=Path, default=Path("build/release/bin/headroom-cli"))
    parser.add_argument("--each", type=int, default=100, help="configs of each family")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=Path, help="write the configs and Transformers' sizes, as JSON lines")
    options = parser.parse_args()

    rng = random.Random(options.seed)
    lines = []
    wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        for family, vary in FAMILIES.items():
            for _ in range(options.each):
                draw = Draw(family, rng)
                vary(draw)
                expected = transformers_sizes(draw.config)
                actual = headroom_sizes(options.cli, draw.config, Path(folder))
                lines.append(json.dumps(asdict(expected) | {"config": draw.config}, separators=(",", ":")) + "\n")
                if actual != expected:
                    wrong += 1
                    print(f"{json.dumps(draw.config)}\n  Transformers: {expected}\n  Headroom: {actual}")
    if options.save:
        options.save.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines) - wrong} of {len(lines)} configs agree")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
