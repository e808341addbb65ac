package svm

import (
	"github.com/tphakala/simd/f32"

	"gaborscope/engine/sys/lists"
)

const (
	finalBlock   = 384  // so few active rows are solved together
	largestBlock = 4096 // as are up to so many, once sweeping has cost half as much as their Gram matrix would
	visitCost    = 40   // of a row in a sweep, in entries of a Gram matrix
	entryCost    = 3000 // of descending on an entry, in columns of its product
	maxPasses    = 2000
)

// How far scores move. These change the time taken, not the answer.
const (
	startMargin = 0.5 // about the most, from a warm or rough start
	blockMargin = 0.3 // about the most, in the last sweeps and a block
	mostDrift   = 0.6 // after violations above this, the scores of rows that were shrunk away are too old to go by
)

// stage is what a machine does next.
type stage int

const (
	sweeping stage = iota // moves each active row to its best β
	blocking              // solves the active rows together
	checking              // scores every row
	finished
)

// primal is one machine in training, by dual coordinate descent on the primal weights (Hsieh et al., 2008).
// Rows that rest at a bound are shrunk away, the last few are solved together from their Gram matrix,
// and the optimum is accepted only after a check of every row.
type primal struct {
	*sums
	c, bias float32
	ridge   float32 // is added to each row's product with itself
	w       []float32
	atMean  float32   // w·μ
	pull    []float32 // −S·μ
	step    []float32 // scratch space for S·(x − μ)
	scores  []float32 // with the bias
	// Each row's (x − μ)·S·(x − μ) + 1 and (x − μ)·S·μ, found when it first moves.
	curvatures, towardsMean []float32

	allowed   float32 // violation
	isRough   bool    // it is only a start for another, so it needs no blocks and no last check
	isNear    bool    // to the optimum: it was given a start, or has been checked
	stage     stage
	passes    int
	active    []bool  // the rows that may yet move
	margin    float32 // a row that rests at its bound more firmly than this is shrunk away
	worst     float32 // violation in this pass
	drift     float32 // the worst since every row was scored
	spent     int     // on sweeps since the last block, in entries of a Gram matrix
	lastBlock int     // its size
	converged bool
}

func newPrimal(problem Problem, allowed float32) *primal {
	n := len(problem.Y)
	p := &primal{
		sums:        problem.Rows.newSums(problem.Y, make([]float32, n)),
		c:           problem.C,
		pull:        make([]float32, problem.Rows.X.Cols),
		step:        make([]float32, problem.Rows.X.Cols),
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

// visit moves row i, if it is active, and shrinks it away if it rests firmly.
func (p *primal) visit(i int) {
	if !p.active[i] {
		return
	}
	p.rescore(i)
	violation := p.violation(i)
	p.worst = max(p.worst, violation)
	p.active[i] = violation >= -p.margin
	if violation > 0 {
		p.move(i)
	}
}

func (p *primal) rescore(i int) { p.scores[i] = p.X.Dot(p.w, i) - p.atMean + p.bias }

func (p *primal) shortfall(i int) float32 { return 1 - float32(p.y[i])*(p.scores[i]+p.ridge*p.beta[i]) }

// violation is positive when a β should move, and negative by how firmly it rests at its bound.
func (p *primal) violation(i int) float32 {
	shortfall := p.shortfall(i)
	switch p.beta[i] {
	case 0:
		return shortfall
	case float32(p.y[i]) * p.c:
		return -shortfall
	}
	return max(shortfall, -shortfall)
}

// move takes row i, whose score is fresh, to its best β with all others fixed.
func (p *primal) move(i int) {
	if p.curvatures[i] == 0 {
		clear(p.step)
		p.X.AddWeighted(p.step, 1, p.S, p.pull, i)
		p.towardsMean[i] = f32.DotProduct(p.step, p.mean)
		p.curvatures[i] = p.X.Dot(p.step, i) - p.towardsMean[i] + 1 + p.ridge
	}
	label := float32(p.y[i])
	alpha := label*p.beta[i] + p.shortfall(i)/p.curvatures[i]
	beta := label * min(max(alpha, 0), p.c)
	change := beta - p.beta[i]
	p.beta[i] = beta
	p.bias += change
	p.atMean += change * p.towardsMean[i]
	p.X.AddWeighted(p.w, change, p.S, p.pull, i)
}

func (p *primal) endSweep() {
	p.passes++
	p.margin = 0.3 * p.worst
	p.drift = max(p.drift, p.worst)
	p.carryOn(finalBlock)
}

// endBlock looks again at the rows that were close to moving, which costs far less than a check.
func (p *primal) endBlock(size int) {
	p.passes++
	p.spent = 0
	p.lastBlock = size
	margin := min(blockMargin, 2*p.drift)
	for i, label := range p.y {
		if label != 0 && (p.active[i] || p.violation(i) >= -margin) {
			p.rescore(i)
			p.worst = max(p.worst, p.violation(i))
		}
	}
	if p.worst < p.allowed || p.passes > maxPasses {
		p.stage = checking
		return
	}
	p.resume()
}

// endCheck goes by fresh scores of every row.
func (p *primal) endCheck() {
	p.passes++
	for i, label := range p.y {
		if label != 0 {
			p.worst = max(p.worst, p.violation(i))
		}
	}
	p.converged = p.worst < p.allowed
	if p.converged || p.passes > maxPasses {
		p.stage = finished
		return
	}
	p.isNear = true
	p.drift = min(p.worst, mostDrift)
	p.resume()
}

func (p *primal) resume() {
	p.activate(p.worst / 2)
	p.carryOn(max(finalBlock, p.lastBlock*3/2)) // after a block, sweeps gain little on as few rows
}

func (p *primal) isFinished() bool { return p.stage == finished }

// begin takes the weights from the sums.
func (p *primal) begin() {
	p.w = p.weights()
	p.bias = f32.Sum(p.beta)
	p.atMean = f32.DotProduct(p.w, p.mean)
	f32.Mul(p.pull, p.S, p.mean)
	f32.Neg(p.pull, p.pull)
}

// carryOn makes a block of the active rows if they are few enough, and otherwise sweeps until they settle.
func (p *primal) carryOn(few int) {
	n := lists.Count(p.active, func(isActive bool) bool { return isActive })
	p.spent += visitCost * n * p.X.Cols / (p.X.Cols + entryCost)
	unsettled := p.worst
	p.worst = 0
	areFew := n <= few || n <= largestBlock && n*n/2 <= p.spent
	switch {
	case p.isRough:
		p.stage = p.nextRoughly(areFew, unsettled)
	case areFew && p.drift > mostDrift:
		p.stage = checking
	case areFew:
		p.stage = blocking
	case unsettled >= p.allowed/2 && p.passes < maxPasses:
		p.stage = sweeping
	default:
		p.stage = checking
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
