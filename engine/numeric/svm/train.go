package svm

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// Problem is one machine to train on features, on the terms of Gram.Solve.
// Here a warm solution may also come from another S.
type Problem struct {
	Rows Features
	Y    []int8
	C    float32
	Warm *Solution
}

// Solve trains machines whose rows share one X, on every core, without the Gram matrix of them all.
//
// Fetching a row from memory takes longer than using it, so the machines make their first, long sweeps together.
// None has any effect on another's solution.
func Solve(ctx context.Context, problems ...Problem) ([]*Solution, error) {
	machines := lists.Map(problems, func(p Problem) *primal { return newPrimal(p, tolerance(p.C)) })
	err := startRoughly(ctx, machines)
	if err == nil {
		err = train(ctx, machines)
	}
	if err != nil {
		return nil, err
	}
	return lists.Map(machines, (*primal).solution), nil
}

func train(ctx context.Context, machines []*primal) error {
	if err := begin(ctx, machines); err != nil {
		return err
	}
	teams := min(parallel.WorkersOf(ctx), len(machines))
	err := parallel.For(ctx, teams, func(n int) error {
		return sweep(ctx, machines[n*len(machines)/teams:(n+1)*len(machines)/teams])
	})
	scratch := make([]block, teams)
	for training := slices.Clone(machines); err == nil && len(training) > 0; {
		share := parallel.Shared(ctx, len(training))
		var taken atomic.Int32
		takeScratch := func() *block { return &scratch[taken.Add(1)-1] }
		err = parallel.With(ctx, len(training), takeScratch, func(b *block, n int) error {
			return training[n].advance(share, b)
		})
		training = slices.DeleteFunc(training, (*primal).isFinished)
		if err == nil && len(training) > 0 {
			err = check(ctx, training)
		}
		training = slices.DeleteFunc(training, (*primal).isFinished)
	}
	return err
}

// begin finds each machine's μ and starting weights.
func begin(ctx context.Context, machines []*primal) error {
	err := complete(ctx, lists.Map(machines, func(p *primal) *sums { return p.sums }))
	if err != nil {
		return err
	}
	for _, p := range machines {
		p.begin()
	}
	return nil
}

const cancelRows = 128 // between looks for Cancel

// sweep takes machines that have made as many passes through their active rows, until each is ready for a check.
func sweep(ctx context.Context, team []*primal) error {
	isReady := func(p *primal) bool { return p.stage != sweeping }
	order := lists.UpTo(team[0].X.Rows)
	random := rand.New(rand.NewPCG(1, uint64(team[0].passes)))
	for team = slices.Clone(team); len(team) > 0; team = slices.DeleteFunc(team, isReady) {
		random.Shuffle(len(order), func(a, b int) { order[a], order[b] = order[b], order[a] })
		for place, i := range order {
			if place%cancelRows == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			for _, p := range team {
				p.visit(i)
			}
		}
		for _, p := range team {
			p.endSweep()
		}
	}
	return nil
}

// advance trains a machine until it needs a check of every row.
func (p *primal) advance(ctx context.Context, scratch *block) error {
	scratch.forget()
	for {
		switch p.stage {
		case sweeping:
			if err := sweep(ctx, []*primal{p}); err != nil {
				return err
			}
		case blocking:
			rows := p.activeRows()
			if err := cmp.Or(scratch.solve(ctx, p, rows), ctx.Err()); err != nil {
				return err
			}
			p.endBlock(len(rows))
		default:
			return nil
		}
	}
}

// check scores every row, and finishes the machines that are at their optimum.
func check(ctx context.Context, machines []*primal) error {
	err := parallel.InRuns(ctx, machines[0].X.Rows, func(i int) {
		for _, p := range machines {
			p.rescore(i)
		}
	})
	if err != nil {
		return err
	}
	for _, p := range machines {
		p.endCheck()
	}
	return nil
}
