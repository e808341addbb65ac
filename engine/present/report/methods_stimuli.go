package report

import (
	"fmt"

	"gaborscope/engine/present/words"
	"gaborscope/engine/study/stimuli"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/head"
)

// StimuliMethods describes a set of stimuli.
func StimuliMethods(r *stimuli.Result) string {
	s, c := r.Settings, r.Cohort
	used := c
	if s.Change.Kind != stimuli.Morph {
		used = c.Subset(lists.Map(r.Made(), func(series stimuli.Series) int { return series.Source }))
	}
	lost := len(c.Files) - len(used.Files) + len(c.LeftOut)
	return words.Paragraph(
		fmt.Sprintf("From the dataset %s we took %s%s.", c.Dataset, words.Faces(used, s.Selection),
			words.If(lost > 0, ", after leaving out "+words.UnitIn(&c).Count(lost)+" that could not be used")),
		fmt.Sprintf("The stimuli are %d × %d pixels, in %s%s.", r.Size.X, r.Size.Y,
			words.If(s.Colour, "colour")+words.If(!s.Colour, "grey"),
			words.If(!c.AsIs, fmt.Sprintf(", with the eyes level and about %.0f pixels apart",
				s.Frame.EyeDistance*float64(r.Size.Y)/float64(s.Frame.H)))),
		words.If(s.Warps(), fmt.Sprintf("Faces were warped, triangle by triangle, by %d points that MediaPipe's "+
			"face mesh (%s) and selfie segmentation placed on the face and round the head.", head.Points,
			meshPaper.cite())),
		words.StimuliChange(r), stimuliFiltering(s), stimuliFinish(r))
}

func stimuliFiltering(s stimuli.Settings) string {
	band := s.Band
	var bank string
	if chosen, err := s.Bank.Bank(); err == nil && s.Bank.IsChosen() {
		bank = "They were filtered by " + words.Bank(chosen) +
			words.If(s.Bank.Scales != nil, fmt.Sprint(", at its scales ", s.Bank.Scales)) +
			words.If(s.Bank.Orientations != nil, fmt.Sprint(", at its orientations ", s.Bank.Orientations)) + "."
	}
	const butterworth = "Frequencies %s %g cycles per face were removed by a fourth-order Butterworth filter."
	return words.Paragraph(
		words.If(s.IsHybrid(), fmt.Sprintf("Each took its frequencies below %g cycles per face from %s, which was "+
			"first warped to its shape.", s.Hybrid.At, s.Hybrid.With)),
		words.If(band.From > 0, fmt.Sprintf(butterworth, "below", band.From)),
		words.If(band.To > 0, fmt.Sprintf(butterworth, "above", band.To)),
		words.If(band.Spread > 0, fmt.Sprintf("Orientations were weighted by a Gaussian about %g° (SD %g°), where 0° "+
			"is vertical stripes.", band.Angle, band.Spread)),
		bank,
		words.If(s.Scramble > 0, fmt.Sprintf("The phase of each frequency was turned by a uniform random angle of "+
			"up to %g° either way.", 180*s.Scramble/100)),
		words.If(s.Inverted, "The pictures were turned upside down."))
}

func stimuliFinish(r *stimuli.Result) string {
	s := r.Settings
	outside := map[stimuli.Mask]string{
		stimuli.Oval: "an oval", stimuli.FaceShape: "the outline of the face", stimuli.HeadShape: "the person",
	}[s.Mask]
	return words.Paragraph(
		words.If(outside != "", fmt.Sprintf("All but %s was replaced by a plain background (%s).", outside,
			s.Background)),
		words.If(s.Match.OfSpectra(), fmt.Sprintf("Each picture kept its phases and was given the set's mean "+
			"amplitude spectrum; the finished amplitudes are off by %.1f%% (root mean square) with orientations taken "+
			"together, and by %.1f%% at single frequencies and orientations.", 100*r.SpectrumMiss.Rings,
			100*r.SpectrumMiss.Singly)),
		words.If(s.Match.OfHistograms(), "Each was given the set's mean histogram."),
		words.If(s.Matches(), fmt.Sprintf("The grey levels%s have a mean of %g and a standard deviation of %g, "+
			"with no correction for a screen's gamma.%s", words.If(outside != "", " inside the mask"), s.Mean,
			s.Contrast,
			words.If(s.Colour, " Hues were left as they were."))))
}
