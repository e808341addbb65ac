"""Writes thirty 24-megapixel JPEG portraits: python make_photos.py LONDON OUT.

They are enlarged, with grain, so that they take about as long to decode as a camera's. Every other one
is stored on its side with an EXIF orientation, as cameras store upright shots.
"""

import sys
from pathlib import Path

import cv2
import numpy as np

ON_ITS_SIDE = bytes.fromhex("ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000")

source, out = Path(sys.argv[1]), Path(sys.argv[2])
out.mkdir(parents=True, exist_ok=True)
grain = cv2.merge([np.random.default_rng(0).integers(0, 7, (4000, 6000), np.uint8)] * 3)
for i, path in enumerate(sorted(source.rglob("*_03.jpg"))[:30]):
    photo = cv2.imread(str(path))
    if i % 2:
        photo = cv2.rotate(photo, cv2.ROTATE_90_COUNTERCLOCKWISE)
    photo = cv2.copyMakeBorder(cv2.resize(photo, (4000, 4000)), 0, 0, 1000, 1000, cv2.BORDER_REPLICATE)
    file = cv2.imencode(".jpg", cv2.add(photo, grain), [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
    (out / path.name).write_bytes(file[:2] + ON_ITS_SIDE * (i % 2) + file[2:])
