package report

import (
	"slices"
	"strings"
)

// reference is a published work. Cite is how a paragraph of methods names it.
type reference struct{ Cite, Authors, Title, Source string }

var (
	marginPaper = reference{"Ashraf, Lucey and Chen, 2010", "Ashraf, A. B., Lucey, S. and Chen, T. (2010)",
		"Reinterpreting the application of Gabor filters as a manipulation of the margin in linear support vector machines",
		"IEEE Transactions on Pattern Analysis and Machine Intelligence, 32(7), 1335–1341"}
	hogPaper = reference{"Dalal and Triggs, 2005", "Dalal, N. and Triggs, B. (2005)",
		"Histograms of oriented gradients for human detection", "IEEE Conference on Computer Vision and Pattern Recognition, 1, 886–893"}
	clusterPaper = reference{"Durkalski et al., 2003", "Durkalski, V. L., Palesch, Y. Y., Lipsitz, S. R. and Rust, P. F. (2003)",
		"Analysis of clustered matched-pair data", "Statistics in Medicine, 22(15), 2417–2428"}
	holmPaper = reference{"Holm, 1979", "Holm, S. (1979)",
		"A simple sequentially rejective multiple test procedure", "Scandinavian Journal of Statistics, 6(2), 65–70"}
	wilsonPaper = reference{"Wilson, 1927", "Wilson, E. B. (1927)",
		"Probable inference, the law of succession, and statistical inference",
		"Journal of the American Statistical Association, 22(158), 209–212"}
	solverPaper = reference{"Fan et al., 2008", "Fan, R.-E., Chang, K.-W., Hsieh, C.-J., Wang, X.-R. and Lin, C.-J. (2008)",
		"LIBLINEAR: A library for large linear classification", "Journal of Machine Learning Research, 9, 1871–1874"}
	logGaborPaper = reference{"Field, 1987", "Field, D. J. (1987)",
		"Relations between the statistics of natural images and the response properties of cortical cells", "Journal of the Optical Society of America A, 4(12), 2379–2394"}
	samplingPaper = reference{"Liu and Wechsler, 2002", "Liu, C. and Wechsler, H. (2002)",
		"Gabor feature based classification using the enhanced Fisher linear discriminant model for face recognition", "IEEE Transactions on Image Processing, 11(4), 467–476"}
	detPaper = reference{"Martin et al., 1997", "Martin, A., Doddington, G., Kamm, T., Ordowski, M. and Przybocki, M. (1997)",
		"The DET curve in assessment of detection task performance", "Proceedings of Eurospeech 1997, 1895–1898"}
	eigenfacePaper = reference{"Turk and Pentland, 1991", "Turk, M. and Pentland, A. (1991)",
		"Eigenfaces for recognition", "Journal of Cognitive Neuroscience, 3(1), 71–86"}
	imedPaper = reference{"Wang, Zhang and Feng, 2005", "Wang, L., Zhang, Y. and Feng, J. (2005)",
		"On the Euclidean distance of images", "IEEE Transactions on Pattern Analysis and Machine Intelligence, 27(8), 1334–1339"}
	lgbmpPaper = reference{"Xia, Sun and Lu, 2008", "Xia, B., Sun, H. and Lu, B.-L. (2008)",
		"Multi-view gender classification based on local Gabor binary mapping pattern and support vector machines", "IEEE International Joint Conference on Neural Networks, 3388–3395"}
	orientationPaper = reference{"Zhang and Lu, 2010", "Zhang, T. and Lu, B.-L. (2010)",
		"Selecting optimal orientations of Gabor wavelet filters for facial image analysis", "Image and Signal Processing (ICISP 2010), Lecture Notes in Computer Science, 6134, 218–227"}
)

// citedBy returns, in alphabetical order, the two papers that the program follows and whatever else the methods cite.
func citedBy(studies []Study) []reference {
	all := []reference{
		marginPaper, hogPaper, clusterPaper, solverPaper, logGaborPaper, holmPaper, samplingPaper, detPaper,
		eigenfacePaper, imedPaper, wilsonPaper, lgbmpPaper, orientationPaper,
	}
	return slices.DeleteFunc(all, func(r reference) bool {
		return r != marginPaper && r != orientationPaper && !slices.ContainsFunc(studies, func(s Study) bool { return strings.Contains(s.Methods, r.Cite) })
	})
}

// inText names the work as part of a sentence.
func (r reference) inText() string {
	comma := strings.LastIndex(r.Cite, ", ")
	return r.Cite[:comma] + " (" + r.Cite[comma+2:] + ")"
}
