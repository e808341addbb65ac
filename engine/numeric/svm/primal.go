package svm

import (
	"github.com/tphakala/simd/f32"
)

const (
	finalBlock   = 384  // so few active rows are solved together
	largestBlock = 4096 // as are up to so many, once sweeping has cost as much as their Gram matrix would
	visitCost    = 40   // of a row in a sweep, in entries of a Gram matrix
	entryCost    = 3000 // of descending on an entry, in columns of its product
	startMargin  = 0.5  // about the most that a score changes from a warm or rough start
	maxPasses    = 2000
)

// ease is the share of the bias's change that sweeps feel at once. The bias moves every score, so at its full
// weight each step would undo much of the last. The rest is caught up with, as by the method of multipliers.
const ease = 0.02

// stage is what a machine does in a pass over the rows.
type stage int

const (
	summing  stage = iota // finds μ and the starting weights
	sweeping              // moves each active row to its best β
	checking              // scores every row
	finished
)

// primal is one machine in training, by dual coordinate descent on the primal weights (Hsieh et al., 2008).
// Rows that rest at a bound are shrunk away, the last few are solved together from their Gram matrix,
// and the optimum is accepted only after a check of every row.
type primal struct {
	sums
	c, bias float32
	eased   float32 // the bias as the scores have it
	w       []float32
	atMean  float32   // w·μ
	pull    []float32 // −S·μ
	step    []float32 // S·(x − μ) of the row in hand; machines share it, to spare the cache
	scores  []float32 // with the bias
	// Each row's (x − μ)·S·(x − μ) + ease and (x − μ)·S·μ, found when it first moves.
	curvatures, towardsMean []float32

	allowed   float32 // violation
	isNear    bool    // to the optimum, so that the rows that were shrunk away are likely to stay so
	stage     stage
	passes    int
	active    []bool  // the rows that may yet move
	margin    float32 // a row that rests at its bound more firmly than this is shrunk away
	worst     float32 // violation in this pass
	spent     int     // on sweeps since the last block, in entries of a Gram matrix
	block     []int   // rows to be solved together before the next pass
	lastBlock int     // the size of the last one
	converged bool
}

func newPrimal(problem Problem, allowed float32) *primal {
	n := len(problem.Y)
	p := &primal{
		sums:        problem.Rows.newSums(problem.Y, make([]float32, n)),
		c:           problem.C,
		pull:        make([]float32, problem.Rows.X.Cols),
		scores:      make([]float32, n),
		curvatures:  make([]float32, n),
		towardsMean: make([]float32, n),
		active:      make([]bool, n),
		margin:      1,
		allowed:     allowed,
	}
	for i, label := range p.y {
		p.active[i] = label != 0
	}
	if problem.Warm != nil {
		p.startFrom(problem.Warm)
	}
	return p
}

// startFrom takes the β of the rows that are trained on, and shrinks away those that are far from moving.
func (p *primal) startFrom(start *Solution) {
	p.isNear = true
	p.eased = start.Bias
	f32.AddScalar(p.scores, start.Scores, start.Bias)
	for i, label := range p.y {
		if label != 0 {
			p.beta[i] = start.Beta[i]
		}
	}
	p.activate(startMargin)
}

// activate shrinks away just those rows that rest at a bound more firmly than the margin.
func (p *primal) activate(margin float32) {
	p.margin = margin
	for i, label := range p.y {
		p.active[i] = label != 0 && p.violation(i) >= -margin
	}
}

func (p *primal) solution() *Solution {
	f32.AddScalar(p.scores, p.scores, -p.bias)
	return &Solution{
		Beta: p.beta, Scores: p.scores, Bias: p.bias, Converged: p.converged,
		y: p.y, weights: p.w, offset: -p.atMean,
	}
}

func (p *primal) visit(i int) {
	switch {
	case p.stage == summing:
		p.add(i)
	case p.stage == checking:
		p.rescore(i)
	case p.active[i]:
		violation := p.rescore(i)
		p.active[i] = violation >= -p.margin
		if violation > 0 {
			p.move(i)
		}
	}
}

// rescore scores row i and returns its violation.
func (p *primal) rescore(i int) float32 {
	p.scores[i] = f32.DotProduct(p.w, p.X.Row(i)) - p.atMean + p.eased
	if p.y[i] == 0 {
		return 0
	}
	violation := p.violation(i)
	p.worst = max(p.worst, violation)
	return violation
}

func (p *primal) violation(i int) float32 {
	y := float32(p.y[i])
	return violationOf(1-y*p.scores[i], p.beta[i], y*p.c)
}

// move takes row i, whose score is fresh, to its best β with all others fixed.
func (p *primal) move(i int) {
	row := p.X.Row(i)
	f32.FMA(p.step, p.S, row, p.pull)
	if p.curvatures[i] == 0 {
		p.towardsMean[i] = f32.DotProduct(p.step, p.mean)
		p.curvatures[i] = f32.DotProduct(p.step, row) - p.towardsMean[i] + ease
	}
	label := float32(p.y[i])
	alpha := label*p.beta[i] + (1-label*p.scores[i])/p.curvatures[i]
	beta := label * min(max(alpha, 0), p.c)
	change := beta - p.beta[i]
	p.beta[i] = beta
	p.bias += change
	p.eased += ease * change
	p.atMean += change * p.towardsMean[i]
	f32.AddScaled(p.w, change, p.step)
}

// endPass decides what the next pass does.
func (p *primal) endPass() {
	p.passes++
	switch {
	case p.stage == summing:
		p.begin()
	case p.stage == sweeping:
		p.margin = 0.3 * p.worst
		p.carryOn(finalBlock)
	case p.worst < p.allowed:
		p.converged = true
		p.stage = finished
	case p.passes > maxPasses:
		p.stage = finished
	default:
		p.isNear = true
		p.activate(p.worst / 2)
		p.carryOn(max(finalBlock, p.lastBlock*3/2)) // after a block, sweeps gain little on as few rows
	}
	p.worst = 0
}

// catchUp lets the scores of the next pass feel more of the bias.
func (p *primal) catchUp() {
	p.eased += ease * (p.bias - p.eased)
	if p.stage == checking {
		p.eased = p.bias
	}
}

// begin takes the weights from the sums.
func (p *primal) begin() {
	p.w = p.weights()
	p.bias = f32.Sum(p.beta)
	p.atMean = f32.DotProduct(p.w, p.mean)
	f32.Mul(p.pull, p.S, p.mean)
	f32.Neg(p.pull, p.pull)
	p.stage = sweeping
}

// carryOn makes a block of the active rows if they are few enough, and otherwise sweeps until they settle.
func (p *primal) carryOn(few int) {
	rows := p.activeRows()
	n := len(rows)
	p.spent += visitCost * n * p.X.Cols / (p.X.Cols + entryCost)
	unsettled := max(p.worst, p.bias-p.eased, p.eased-p.bias)
	p.stage = checking
	areFew := n <= few || n <= largestBlock && n*n <= p.spent
	switch {
	case areFew && !p.isNear: // the first sweeps shrink away rows that matter, so a check comes first
	case areFew:
		p.block = rows
		p.spent = 0
		p.lastBlock = n
	case unsettled >= p.allowed/2 && p.passes < maxPasses:
		p.stage = sweeping
	}
}

func (p *primal) activeRows() (rows []int) {
	for i, active := range p.active {
		if active {
			rows = append(rows, i)
		}
	}
	return rows
}
