package catalog

// The contest: the learners that suit a sample each offer models, and the judge picks.
//
// In the first round they see only the examples. If the winner, or a runner-up that would be
// offered with it, rejects every counter-example, that is the result. So a counter-example that the
// result rejects changes nothing, and one that the user is asked about leads to the model that was
// offered for it. Only otherwise do the learners run again, with the counter-examples, and then the
// judge puts more weight on simplicity.

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/convert"
)

const (
	// closeBits is how far behind the winner a runner-up may be: odds of a thousand to one.
	closeBits = 10
	// judgeWork bounds the scoring of one model, which takes a hundredth of it on a typed sample.
	judgeWork = 1 << 24
	// refutedBits puts a transduction that differs from its target behind any that agrees with it.
	refutedBits = 1 << 40
)

// An entrant is a model in the contest.
type entrant struct {
	learn.Candidate
	attempt int           // its learner's place in the plan
	result  *learn.Result // of that learner
	rank    float64       // its bits, less its learner's lead
	fits    bool          // it rejects the counter-examples
}

type contest struct {
	Selection
	task     learn.Task
	judge    *judge.Judge
	entrants []entrant
	failed   *failures
	holder   string // the learner that won the first round, if it has a lead in the second
	reported bool   // a first answer has been given
	lexicon  bool   // the examples are sentences, and the result is to be a lexicon
	// partFailed is set if the last attempt had only a part of the sample, and that was not enough.
	partFailed bool
	dealt      [judge.Folds]*judge.Fold // those of the trial so far
}

// compete runs the entries of the plan, which start at the given place. It returns no result if none has one.
func (s Selection) compete(task learn.Task, from int, failed *failures) (Outcome, *learn.Result, error) {
	c := &contest{Selection: s, task: task, judge: judge.New(s.Sample), failed: failed, lexicon: s.wantsLexicon()}
	trial := slices.IndexFunc(s.Plan, func(a Attempt) bool { return a.Entry != nil && a.Entry.Counted })
	if trial >= 0 && s.Sample.Alphabet.Events() {
		ranked, err := c.race(trial)
		if err != nil {
			return Outcome{}, nil, err
		}
		if outcome, result, err := c.learnWinner(ranked); result != nil || err != nil {
			return outcome, result, err
		}
	}
	if err := c.preview(); err != nil {
		return Outcome{}, nil, err
	}
	for i := from; i < len(s.Plan) && i != trial; i++ {
		entry := s.Plan[i].Entry
		if i > from && s.Plan[i-1].Entry.Blind && !entry.Blind {
			if c.settled() {
				break
			}
			c.judge = c.judge.Taught()
			if len(c.entrants) > 0 && s.Sample.Alphabet.Len() > fewSymbols {
				c.holder = byRank(c.entrants)[0].Learner
			}
			for k := range c.entrants {
				c.entrants[k].Bits = 0
				c.score(k)
			}
		}
		if entry.Reserve && c.answered() || entry.Whole && !c.partFailed {
			continue
		}
		if entry.Slow {
			c.reportFirst(c.ranked())
		}
		if err := c.enter(i); err != nil {
			return Outcome{Pick: s.Recommend(s.Plan[i])}, nil, err
		}
		if entry.Decisive && c.answered() {
			break
		}
	}
	if len(c.ranked()) == 0 {
		return Outcome{}, nil, nil
	}
	outcome, result := c.result(c.ranked(), true)
	if trial >= 0 && !s.Sample.Alphabet.Events() && s.Plan[outcome.Attempt].Entry.Blind {
		return c.defend(trial, outcome, result)
	}
	return outcome, result, nil
}

// reportFirst reports the best of some entrants as the first answer, unless there has been one.
func (c *contest) reportFirst(ranked []entrant) {
	if c.reported || c.task.Report == nil || len(ranked) == 0 {
		return
	}
	c.reported = true
	c.task.Report(learn.Progress{Text: "Looking for a better model", Best: func() *learn.Result {
		outcome, result := c.result(ranked, false)
		c.picked(outcome.Pick)
		return result
	}})
}

// enter runs one learner and scores its models. Its error is one that ends the contest.
func (c *contest) enter(i int) error {
	attempt, task := c.Plan[i], c.task
	c.partFailed = false
	if report := task.Report; report != nil {
		task.Report = func(p learn.Progress) {
			// A learner's own best has not been judged. Only the first lexicon is shown, as no quicker learner comes before it.
			if p.Best != nil && c.lexicon && len(c.entrants) == 0 && !c.reported {
				early := p.Best()
				if fits, _ := c.judge.Excludes(c.Budget(judgeWork), early.Language()); fits {
					c.reportFirst([]entrant{{Candidate: early.Candidates[0], attempt: i, result: early}})
				}
			}
			report(learn.Progress{Text: p.Text, Done: p.Done})
		}
	}
	pick, patience := c.Recommend(attempt), int64(AttemptWork)
	if !c.answered() && attempt.Entry.Work == 0 && (attempt.Entry.Reserve || !attempt.Learner.Gives.Categorial() &&
		attempt.Entry.Blind) {
		patience = budget.Unlimited
	}
	if attempt.Entry.Trial && c.failsTrial(attempt, task) {
		return nil
	}
	found, b, err := c.try(attempt, pick, task, patience)
	if err != nil {
		return c.giveUp(attempt, b, err)
	}
	if attempt.Entry.Part != nil {
		c.enterPart(i, found)
		return nil
	}
	for _, candidate := range found.Candidates {
		language, _ := candidate.Model.(model.Language)
		e := entrant{Candidate: candidate, attempt: i, result: found, fits: true}
		e.Learner = attempt.Learner.ID
		if attempt.Entry.Blind && len(c.Sample.Negative) > 0 {
			e.fits, _ = c.judge.Excludes(c.Budget(budget.Unlimited), language)
		}
		if !attempt.Entry.Blind {
			e.Bits = 0 // The learner's own judge may not be this round's.
		}
		c.entrants = append(c.entrants, e)
		c.score(len(c.entrants) - 1)
	}
	return nil
}

// giveUp notes that an attempt failed under the budget b. It returns the error if that ends the contest.
func (c *contest) giveUp(attempt Attempt, b *budget.Budget, err error) error {
	if c.fatal(err) {
		return err
	}
	c.failed.add(c.Recommend(attempt), err, cmp.Or(b.Err(), c.Poll()))
	return nil
}

// enterPart admits the model of a part of the sample if it would lead, and has the other examples too.
// One that would not lead is never run on them.
func (c *contest) enterPart(i int, found *learn.Result) {
	others, language, b := byRank(c.entrants), found.Language(), c.Budget(budget.Unlimited)
	candidate := learn.Candidate{Model: language, Learner: c.Plan[i].Learner.ID}
	c.entrants = append(c.entrants, entrant{Candidate: candidate, attempt: i, result: found})
	c.score(len(others))
	if e := &c.entrants[len(others)]; len(others) == 0 || e.rank < others[0].rank {
		if covers, _ := c.judge.Covers(b, language); covers {
			e.fits, _ = c.judge.Excludes(b, language)
			return
		}
		c.partFailed = true
	}
	c.entrants = c.entrants[:len(others)]
}

// score gives an entrant its rank, and its bits if it has none.
func (c *contest) score(k int) {
	e := &c.entrants[k]
	if e.Bits == 0 {
		e.Bits = math.MaxFloat32 // A model that cannot be scored still fits.
		language, _ := e.Model.(model.Language)
		if score, err := c.judge.Score(c.Budget(judgeWork), language); err == nil {
			e.Bits = min(e.Bits, score.Bits())
		}
	}
	entry := c.Plan[e.attempt].Entry
	e.rank = e.Bits - entry.Lead
	if entry.RegularLead != 0 {
		if _, regular, _ := convert.Automaton(c.Budget(judgeWork), e.Model); regular {
			e.rank -= entry.RegularLead
		}
	}
	if e.Learner == c.holder && !entry.Blind {
		e.rank -= holderLead
	}
	if c.lexicon && c.hasFragment(e.Model) {
		e.rank += fragmentBits
	}
	if c.pairs() && c.refuted(e.Model) {
		e.rank += refutedBits
	}
	// A learner's own order stands, so that it gives the same model by name.
	if k > 0 && c.entrants[k-1].attempt == e.attempt {
		e.rank = max(e.rank, c.entrants[k-1].rank)
	}
}

func byRank(entrants []entrant) []entrant {
	return slices.SortedStableFunc(slices.Values(entrants), func(x, y entrant) int { return cmp.Compare(x.rank, y.rank) })
}

// ranked returns the entrants that fit, best first.
func (c *contest) ranked() []entrant {
	return slices.DeleteFunc(byRank(c.entrants), func(e entrant) bool { return !e.fits })
}

// answered reports whether some model fits, and does more than memorise pairs.
func (c *contest) answered() bool {
	ranked := c.ranked()
	return len(ranked) > 0 && (!c.pairs() || c.judge.Memorised(c.Budget(judgeWork), ranked[0].Model) == nil)
}

// settled reports whether a model that is close to the best on the examples alone fits the counter-examples too.
func (c *contest) settled() bool {
	fitting := c.ranked()
	return len(fitting) > 0 && fitting[0].rank <= byRank(c.entrants)[0].rank+closeBits
}

// winner returns the first entrant that has the language of the best, with Tellier's before the others.
func (c *contest) winner(best entrant) entrant {
	isOther := func(e entrant) bool { return !c.Plan[e.attempt].Learner.Gives.Categorial() }
	for _, e := range append(slices.DeleteFunc(slices.Clone(c.entrants), isOther), c.entrants...) {
		if e.Model == best.Model {
			break
		}
		if e.fits && e.rank < best.rank+refutedBits/2 && c.judge.Serves(c.Budget(budget.Unlimited), e.Model, best.Model) {
			e.Bits = best.Bits
			return e
		}
	}
	return best
}

// result makes the result of the ranked entrants. A final one has runners-up, and may have a doubt.
func (c *contest) result(ranked []entrant, final bool) (Outcome, *learn.Result) {
	winner := c.winner(ranked[0])
	result := &learn.Result{Candidates: []learn.Candidate{winner.Candidate}, Stats: winner.result.Stats}
	result.Candidates[0].Witness = nil
	if c.lexicon {
		result.Candidates[0].Model = asLexicon(c.Budget(judgeWork), winner.Model)
	}
	if final {
		rivals := result.Candidates
		for _, e := range ranked[1:] {
			if e.rank <= ranked[0].rank+closeBits && e.Model != winner.Model {
				rivals = append(rivals, e.Candidate)
			}
		}
		b := c.Budget(budget.Unlimited)
		if c.pairs() {
			result.Candidates = c.judge.DistinguishPairs(b, rivals)
		} else {
			result.Candidates = judge.Distinguish(b, rivals)
		}
		result.Doubt = c.judge.Doubt(b, result.Candidates)
		result.Complete, result.Notes = true, winner.result.Notes
		if !winner.result.Complete { // The contest promises the best model found, and no proof.
			result.Notes = nil
		}
	}
	pick := c.Recommend(c.Plan[winner.attempt])
	pick.Why = "Its model describes the examples most briefly. " + pick.Why
	return Outcome{Pick: pick, Attempt: winner.attempt}, result
}
