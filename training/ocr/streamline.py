"""Rewrites a quantised recogniser's first layer and heads into equivalent forms that ONNX Runtime runs faster."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from recogniser_format import FRAME_WIDTH, PAPER

CHANNELS_FIRST, CHANNELS_LAST = [0, 3, 1, 2], [0, 2, 3, 1]


class Graph:
    """A graph that is built anew, from new nodes and from those of an old one."""

    def __init__(self, old: onnx.GraphProto):
        self.weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in old.initializer}
        self.nodes: list[onnx.NodeProto] = []

    def constant(self, value: np.ndarray) -> str:
        name = f"constant{len(self.weights)}"
        self.weights[name] = value
        return name

    def add(self, operator: str, *inputs: str, output: str | None = None, **attributes) -> str:
        output = output or f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def reshape(self, value: str, *shape: int) -> str:
        return self.add("Reshape", value, self.constant(np.array(shape, np.int64)))


def add_first_layer(graph: Graph, layer: onnx.NodeProto, height: int) -> None:
    """
    ONNX Runtime's fast kernel needs four input channels. So the four pixels of a frame become its channels, and the
    two columns that the 4 by 4 kernel gives for them come out side by side.
    """
    _, scale, zero, kernel, kernel_scales, kernel_zeros, output_scale, output_zero, bias = layer.input
    if graph.weights[zero] != PAPER or not np.isclose(graph.weights[scale], 1 / (255 - PAPER)):
        raise ValueError("The calibration strips must hold both gaps and full ink.")
    old = graph.weights[kernel][:, 0]
    count = len(old)
    # Over the pixels of three frames. The columns start one pixel before the middle frame, and one pixel into it.
    wide = np.concatenate([np.pad(old, ((0, 0), (0, 0), (first, 8 - first))) for first in (3, 5)])
    kernel = graph.constant(wide.reshape(2 * count, 4, 3, FRAME_WIDTH).transpose(CHANNELS_FIRST))
    kernel_scales, kernel_zeros, bias = (
        graph.constant(np.tile(graph.weights[name], 2)) for name in (kernel_scales, kernel_zeros, bias)
    )
    # The runtime keeps channels last, so that none of these transpositions is carried out.
    frames = graph.add("Transpose", graph.reshape("strip", 1, height, -1, FRAME_WIDTH), perm=CHANNELS_FIRST)
    inputs = [frames, scale, zero, kernel, kernel_scales, kernel_zeros, output_scale, output_zero, bias]
    pairs = graph.add("QLinearConv", *inputs, kernel_shape=[4, 3], pads=[1, 1, 1, 1], strides=[2, 1])
    columns = graph.reshape(graph.add("Transpose", pairs, perm=CHANNELS_LAST), 1, height // 2, -1, count)
    graph.add("Transpose", columns, perm=CHANNELS_FIRST, output=layer.output[0])


def add_heads(graph: Graph, dequantise: onnx.NodeProto, characters: onnx.NodeProto, metrics: onnx.NodeProto) -> None:
    """A 1 by 1 convolution is a matrix product, for which the features need not be reordered."""
    channels = graph.weights[characters.input[1]].shape[1]
    rows = graph.reshape(graph.add("Transpose", dequantise.input[0], perm=CHANNELS_LAST), -1, channels)
    features = graph.add("DequantizeLinear", rows, *dequantise.input[1:])

    def head(layer: onnx.NodeProto, output: str) -> str:
        matrix = graph.constant(graph.weights[layer.input[1]][:, :, 0, 0].T)
        return graph.add("Gemm", features, matrix, layer.input[2], output=output)

    graph.add("Softmax", head(characters, "scores"), axis=1, output="probabilities")
    head(metrics, "metrics")


def streamlined(model: onnx.ModelProto) -> onnx.ModelProto:
    graph, nodes = Graph(model.graph), list(model.graph.node)
    named = {node.name: node for node in nodes}
    height = model.graph.input[0].type.tensor_type.shape.dim[2].dim_value
    body = [node for node in nodes if node.op_type.startswith("QLinear")]
    (dequantise,) = (node for node in nodes if node.op_type == "DequantizeLinear")
    add_first_layer(graph, body[0], height)
    graph.nodes += body[1:]
    add_heads(graph, dequantise, named["/network/characters/Conv"], named["/network/metrics/Conv"])

    used = {name for node in graph.nodes for name in node.input}
    weights = [numpy_helper.from_array(value, name) for name, value in graph.weights.items() if name in used]
    strip = helper.make_tensor_value_info("strip", TensorProto.UINT8, [1, 1, height, "width"])
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["frames", None]) for name in ("probabilities", "metrics")
    ]
    rebuilt = helper.make_graph(graph.nodes, model.graph.name, [strip], outputs, weights)
    return helper.make_model(rebuilt, ir_version=model.ir_version, opset_imports=model.opset_import)
