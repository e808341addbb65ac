package orient

import "gaborscope/engine/study/angles"

// Scales is the number of scales in the paper's bank.
const Scales = angles.Scales
