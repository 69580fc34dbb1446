package catalog

import (
	"time"

	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
)

type Row struct {
	ID          string
	Blind, Fits bool
	Bits, Rank  float64
	Score       judge.Score
	M           model.Language
	T           time.Duration
}

func Dump(s Selection) (rows []Row) {
	c := &contest{Selection: s, judge: judge.New(s.Sample), failed: &failures{}}
	for i, a := range s.Plan {
		n, t0 := len(c.entrants), time.Now()
		c.enter(i)
		d := time.Since(t0)
		for _, e := range c.entrants[n:] {
			sc, _ := c.judge.Score(nil, e.Model.(model.Language))
			rows = append(rows, Row{a.Learner.ID, a.Entry.Blind, e.fits, e.Bits, e.rank, sc, e.Model.(model.Language), d})
		}
	}
	return rows
}
func Times(s Selection) {
	t0 := time.Now()
	c := &contest{Selection: s, judge: judge.New(s.Sample), failed: &failures{}}
	print("  judge ", time.Since(t0).Milliseconds())
	for i, a := range s.Plan {
		t0 := time.Now()
		c.enter(i)
		print(" ", a.Learner.ID, " ", time.Since(t0).Milliseconds())
	}
	t0 = time.Now()
	c.result(c.ranked(), true)
	println(" result", time.Since(t0).Milliseconds())
}
