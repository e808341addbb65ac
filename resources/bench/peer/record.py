"""Records the peer's values on demo faces, for the tests in resources/peertest.

    go test ./resources/peertest -run TestS -crops "$PWD/build/crops"
    python resources/bench/peer/record.py build/crops > resources/peertest/testdata/peer.json
"""

import json
import sys
from pathlib import Path

import numpy as np
import race
import reference as ref


def rounded(values, digits=4):
    return np.round(np.asarray(values, np.float64), digits).tolist()


def weighting(side):
    """Every 53rd value of S on a 70 x 100 crop, over the mean of all."""
    s = ref.s_matrix((100, 70), side, side)
    return rounded((s / s.mean()).ravel()[::53], 6)


def detection(folder):
    faces, table = ref.load(folder)
    positive = table["AU12"].to_numpy() == 1
    for features, s in {"raw": None, "8x8": ref.s_matrix(faces.shape[1:], 8, 8)}.items():
        scores = ref.held_out_scores(ref.weighted(faces, s), positive, race.subject_numbers(table), 1)
        yield f"scores {features}", rounded(scores)
        yield f"eer {features}", rounded([ref.eer(scores, positive)])


def orientations(folder):
    faces, table = ref.load(folder)
    positive = table["group"].to_numpy() == "A"
    fold = ref.dealt(race.subject_numbers(table), positive, 5)
    for view in sorted(set(table["view"])):
        rows = (table["view"] == view).to_numpy()
        yield f"strengths {view}", rounded(ref.orientation_strengths(ref.hog(faces[rows].mean(0))), 6)
        yield f"accuracy {view}", race.orient_group(faces[rows], positive[rows], fold[rows])


if __name__ == "__main__":
    crops = Path(sys.argv[1])
    values = {f"S {side}x{side}": weighting(side) for side in (8, 128)}
    values.update(detection(crops / "70x100"))
    values.update(orientations(crops / "128x128"))
    values["recognition"] = rounded(race.recognition_rates(ref.load(crops / "128x128")[0]))
    lines = [f"{json.dumps(name)}: {json.dumps(series)}" for name, series in values.items()]
    print("{\n" + ",\n".join(lines) + "\n}")
