"""A BERT's published weights as an ONNX graph of 8-bit matrices, so that no PyTorch is needed.

The graph reads one text at a time. It gives a classifier's scores, or else a vector for each token.
"""

import json
from pathlib import Path

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from readladder.core.arrays import Array

_FUSED = "com.microsoft"  # onnxruntime's own operators, each of which does the work of several


def converted(config_file: Path, weights_file: Path) -> bytes:
    config = json.loads(config_file.read_bytes())
    if (config["model_type"], config["hidden_act"]) != ("bert", "gelu"):
        raise ValueError("only a BERT can be converted")
    weights = {name.removeprefix("bert."): each for name, each in load_file(weights_file).items()}
    graph = _Graph(weights, config["layer_norm_eps"])
    hidden = graph.embedded()
    for number in range(config["num_hidden_layers"]):
        hidden = graph.layer(hidden, f"encoder.layer.{number}", config["num_attention_heads"])
    if "classifier.weight" in weights:
        first = graph.node("Gather", hidden, np.array(0), axis=1)
        hidden = graph.exact(graph.node("Tanh", graph.exact(first, "pooler.dense")), "classifier")
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
        for name in ("input_ids", "token_type_ids")
    ]
    output = helper.make_tensor_value_info(hidden, TensorProto.FLOAT, None)
    whole = helper.make_graph(graph.nodes, "bert", inputs, [output], graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(
        helper.make_model(whole, opset_imports=operators, ir_version=8).SerializeToString()
    )


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: dict[str, Array], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def embedded(self) -> str:
        def table(name: str) -> Array:
            return self._weights[f"embeddings.{name}_embeddings.weight"]

        rows = self.node("Gather", table("word").astype(np.float16), "input_ids")
        words = self.node("Cast", rows, to=TensorProto.FLOAT)
        types = self.node("Gather", table("token_type").astype(np.float32), "token_type_ids")
        length = self.node("Shape", "input_ids", start=1)
        places = self.node("Slice", table("position").astype(np.float32), np.array([0]), length)
        return self._normalised(words, self.node("Add", types, places), "embeddings")

    def layer(self, hidden: str, name: str, heads: int) -> str:
        asked = (
            self._dense(hidden, f"{name}.attention.self.{x}") for x in ("query", "key", "value")
        )
        attended = self.node("MultiHeadAttention", *asked, domain=_FUSED, num_heads=heads)
        added = self._dense(attended, f"{name}.attention.output.dense")
        hidden = self._normalised(hidden, added, f"{name}.attention.output")
        wide = self.node("Gelu", self._dense(hidden, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._normalised(hidden, self._dense(wide, f"{name}.output.dense"), f"{name}.output")

    def exact(self, given: str, name: str) -> str:
        return self.node("Gemm", given, *self._parameters(name), transB=1)

    def node(self, operator: str, *inputs: str | Array, domain: str = "", **options: float) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(
            helper.make_node(operator, names, [output], None, None, domain, None, **options)
        )
        return output

    def _dense(self, given: str, name: str) -> str:
        matrix, bias = self._parameters(name)
        # Seven bits, since processors without VNNI add products in 16 bits, and would overflow.
        scales = np.abs(matrix).max(axis=1).clip(1e-9) / 63
        rounded = np.rint(matrix.T / scales).astype(np.int8)
        zeros = np.zeros(len(scales), np.int8)
        return self.node(
            "DynamicQuantizeMatMul", given, rounded, scales, zeros, bias, domain=_FUSED
        )

    def _normalised(self, given: str, added: str, name: str) -> str:
        inputs: list[str | Array] = [given, added, *self._parameters(f"{name}.LayerNorm")]
        return self.node("SkipLayerNormalization", *inputs, domain=_FUSED, epsilon=self._epsilon)

    def _parameters(self, name: str) -> list[Array]:
        return [self._weights[f"{name}.{part}"].astype(np.float32) for part in ("weight", "bias")]

    def _constant(self, values: Array) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)
