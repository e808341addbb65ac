"""The speed baseline for a first import: OpenCV decodes every photo and runs both of MediaPipe's face detectors and
two passes of its plain 468-point mesh, on every core.

    npm pack @mediapipe/face_detection@0.4.1657300184 @mediapipe/face_mesh@0.4.1657299874
    MEDIAPIPE=folder/of/those/packages python race_import.py import DATA

Prints one JSON line as race.py does. The number is how many photos were read.
"""

import json
import os
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import landmarks
import numpy as np
from landmarks import MARGIN, MESH_SIDE, OUTER_CORNERS, PASSES, Square


class Network:
    """A TFLite model on OpenCV's runtime, with its outputs from the largest down."""

    def __init__(self, model: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:  # read from memory, a model keeps only its first output
            path = Path(folder, "model.tflite")
            path.write_bytes(model)
            self.net = cv2.dnn.readNetFromTFLite(str(path), cv2.dnn.ENGINE_CLASSIC)
        self.outputs = self.net.getUnconnectedOutLayersNames()

    def __call__(self, image: np.ndarray) -> list[np.ndarray]:
        self.net.setInput(cv2.dnn.blobFromImage(image))
        return sorted((output.ravel() for output in self.net.forward(self.outputs)), key=len, reverse=True)


class Models(threading.local):
    """Each thread loads its own, since a network holds its buffers."""

    def __init__(self, packages: Path) -> None:
        detection = next(packages.glob("mediapipe-face_detection-*.tgz"))
        mesh = next(packages.glob("mediapipe-face_mesh-*.tgz"))
        self.detectors = [landmarks.Detector("short", detection, 128, [(16, 2), (8, 6)]),
                          landmarks.Detector("full", detection, 192, [(48, 1)])]
        self.mesh = Network(landmarks.packed_assets(mesh)["face_landmark.tflite"])


def find_points(path: Path, models: Models) -> np.ndarray | None:
    photo = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    found = [square for detector in models.detectors for _, square in detector.find(photo)]
    if not found:
        return None
    square = found[0]
    for _ in range(PASSES):
        image, turn, shift = landmarks.cut(photo, square, MESH_SIDE, cv2.BORDER_REPLICATE)
        points = models.mesh(image / np.float32(255))[0].reshape(-1, 3)[:, :2] @ turn.T + shift
        low, high = points.min(0), points.max(0)
        square = Square((low + high) / 2, MARGIN * (high - low).max(), landmarks.slope(*points[OUTER_CORNERS]))
    return points


if __name__ == "__main__":
    landmarks.Network = Network  # the reference's detectors, on OpenCV in place of NumPy
    cv2.setNumThreads(1)  # the photos are spread over the cores instead
    models = Models(Path(os.environ["MEDIAPIPE"]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        ready = threading.Barrier(os.cpu_count())
        list(pool.map(lambda _: (models.mesh, ready.wait()), range(os.cpu_count())))  # unpacking is not counted
        start = time.perf_counter()
        faces = list(pool.map(lambda path: find_points(path, models), sorted(Path(sys.argv[2]).rglob("*.jpg"))))
    seconds = round(time.perf_counter() - start, 3)
    print(json.dumps({"seconds": seconds, "numbers": len(faces), "with_a_face": sum(f is not None for f in faces)}))
