package catalog

// The trial: on a large sample, learners are also judged by what their models do with lines that
// were held out, and with corrupted copies of those. The contest's winner defends its place against
// the learners that count traffic. For an event log the trial is all there is.

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/learn/merging"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// A sample of words is put on trial from logLines lines, and one of characters from largeLines.
	// Fewer were probably typed to show a language.
	logLines   = 50
	largeLines = 200
	// trialSize is how many symbols of a sample the learners are compared on, and estimateSize how
	// many the winner's false alarms are estimated on.
	trialSize    = 120_000
	estimateSize = 1_200_000
	// Under one false alarm in negligible lines, the estimate is not made again.
	negligible = 500
	// foldedSize bounds the distinct symbols of all the folds together.
	foldedSize = 150_000
	// trialWork is a learner's share on one fold.
	trialWork = 12_000_000
)

// Ratios of costs.
const (
	// plainHandicap is for a learner that merges on the word of one line. It tells apart more than a log
	// bears out, so it catches invented faults better than real ones.
	plainHandicap = 2.0
	// pairsHandicap is for a model of neighbours alone, through whose rare edges a common case can stray far.
	pairsHandicap = 1.3
	hopeless      = 2.0  // a learner so far behind the best gets no more folds
	tied          = 1.02 // closer than this, the shorter description wins
	slight        = 1.1  // by this any other winner of the contest must be beaten
	clear         = 1.5  // by this a grammar, a lexicon or a format must be beaten
)

// tellingBits is the ratio of descriptions at which the frequencies of characters say more than their language.
const tellingBits = 1.1

// holdsOut reports whether the sample is put on trial. One with many counter-examples is not: they say what is meant.
func (in Input) holdsOut() bool {
	s, least := in.Sample, logLines
	switch {
	case in.Teacher != NoTeacher || s.HasStructures():
		return false
	case s.Alphabet.Events():
		least = 1
	case s.Alphabet.Graphemes():
		least = largeLines
	}
	return len(s.Positive) >= least && 10*len(s.Negative) <= len(s.Positive)
}

// trialEntries lists the learners that count traffic, the simplest first.
func trialEntries(in Input) (plan []Attempt) {
	if !in.holdsOut() {
		return nil
	}
	enter := func(l learn.Learner, settings learn.Settings, handicap float64, finds string) {
		entry := &Entry{Blind: true, Counted: true, Handicap: handicap}
		plan = append(plan, Attempt{Learner: l, Settings: settings, Entry: entry, Why: "It finds " + finds + "."})
	}
	enter(merging.History, learn.Settings{"k": "2"}, pairsHandicap, "which events may follow each other")
	for _, share := range []string{"30", "10", "3"} {
		enter(merging.History, learn.Settings{"share": share}, 1, "the common paths exactly, and the rare ones loosely")
	}
	enter(merging.History, learn.Settings{"k": "3", "share": "0"}, 1, "which runs of three events occur")
	enter(merging.History, learn.Settings{"k": "1", "seen": "true"}, 1, "what may follow the events so far")
	enter(merging.Alergia, nil, 1, "the states after which the same things happen about as often")
	enter(merging.Reversible, learn.Settings{"k": "1"}, plainHandicap, "the loops of an automaton")
	return plan
}

// counted returns a learner's result with the traffic of the examples on its automaton. A model
// that has counts already, or is not regular, stays as it is.
func counted(b *budget.Budget, result *learn.Result, sample *word.Sample) (*learn.Result, error) {
	choice := result.Candidates[0]
	if _, ok := choice.Model.(model.Probabilistic); ok {
		return result, nil
	}
	d := minimalDFA(b, choice.Model, sample.Alphabet)
	if d == nil {
		return result, b.Err()
	}
	a, err := stochastic.Count(b, d, sample.Positive)
	choice.Model, choice.Marked = a, nil
	with := *result
	with.Candidates = []learn.Candidate{choice}
	return &with, err
}

// minimalDFA returns that of the members of m that an alphabet can spell, or nil if none is quickly found.
func minimalDFA(b *budget.Budget, m model.Model, alphabet *word.Alphabet) *automaton.DFA {
	b = b.Within(judgeWork)
	n, regular, _ := convert.Automaton(b, m)
	if !regular {
		return nil
	}
	d, _ := n.Over(alphabet).Minimal(b)
	return d
}

// A contender is a learner on trial.
type contender struct {
	attempt  int
	record   judge.Record
	handicap float64
	bits     float64 // of its model of the first fold and that fold's examples, if the model has counts
}

func (e contender) cost() float64 { return e.handicap * e.record.Cost() }

func byCost(x, y contender) int { return cmp.Compare(x.cost(), y.cost()) }

// defend puts the contest's result on trial against the entries from the given place.
func (c *contest) defend(from int, outcome Outcome, result *learn.Result) (Outcome, *learn.Result, error) {
	m, characters := result.Language(), c.Sample.Alphabet.Graphemes()
	d := minimalDFA(c.Budget(budget.Unlimited), m, c.Sample.Alphabet)
	entry := c.Plan[outcome.Attempt].Entry
	keepsKind := characters || d == nil || c.speaks(d)
	holder := contender{attempt: outcome.Attempt, handicap: 1}
	if entry.Plain && !keepsKind {
		holder.handicap = plainHandicap
	}
	var rivals []contender
	if !characters || d != nil && d.Extent() == automaton.Infinite && (entry.Plain || result.Doubt != nil) {
		c.reportFirst(c.ranked())
		var err error
		if rivals, err = c.race(from); err != nil {
			return outcome, nil, err
		}
	}
	lead := slight
	if keepsKind {
		lead = clear
	} else if c.Plan[outcome.Attempt].Learner.Gives.Categorial() { // Traces are no sentences.
		lead = 1 / slight
	}
	if characters && len(rivals) > 0 {
		a, err := stochastic.Count(c.Budget(budget.Unlimited), d, c.fold(0).Kept)
		if err == nil && judge.CountedBits(a) > tellingBits*rivals[0].bits {
			lead = 1 / slight
		} else if r := rivals[0].record; 2*r.Caught < r.Corrupted { // Nearly any string would do, and the holder says so.
			rivals = nil
		}
	}
	beaten := func() bool {
		return len(rivals) > 0 && holder.record.Tried > 0 && lead*rivals[0].cost() < holder.cost()
	}
	// The model has seen the held-out lines, so this flatters it. Only if it still stands is it worth learning again.
	for number := range c.folds() {
		c.fold(number).Test(c.Budget(judgeWork), m, &holder.record)
	}
	if holder.record.Tried > 0 && !beaten() {
		if err := c.retest(&holder, rivals); err != nil {
			return outcome, nil, err
		}
	}
	if beaten() {
		if rival, found, err := c.learnWinner(rivals); found != nil || err != nil {
			return rival, c.asSentences(found), err
		}
	}
	result.HeldOut = heldOut(holder.record)
	if entry.Part != nil {
		unseen := c.judge.Unjudged()
		result.HeldOut = &learn.HeldOut{Accepted: unseen, Tried: unseen}
	}
	if keepsKind {
		return outcome, result, nil
	}
	result, err := counted(c.Budget(budget.Unlimited), result, c.Sample)
	return outcome, result, err
}

// asSentences makes a lexicon of the trial's result, which may be nil, if its words fall into classes.
func (c *contest) asSentences(result *learn.Result) *learn.Result {
	if result == nil || !c.lexicon {
		return result
	}
	choice := &result.Candidates[0]
	if d := minimalDFA(c.Budget(budget.Unlimited), choice.Model, c.Sample.Alphabet); d != nil && c.speaks(d) {
		choice.Model = asLexicon(c.Budget(judgeWork), d)
	}
	return result
}

// retest replaces the record of the contest's winner by that of its learner on lines that it has not seen.
// A model that was learned from a part has seen few of them. Only a quick learner gets every fold.
func (c *contest) retest(holder *contender, rivals []contender) error {
	entry := c.Plan[holder.attempt].Entry
	if entry.Part != nil {
		return nil
	}
	holder.record = judge.Record{}
	folds := 1
	if entry.Plain && len(rivals) > 0 {
		folds = c.folds()
	}
	for number := range folds {
		if _, err := c.test(holder, c.fold(number), entry.Work); err != nil {
			return err
		}
	}
	return nil
}

// folds returns how many parts are held out in turn: all, unless that would take long.
func (c *contest) folds() int {
	all, distinct := c.judge.Symbols()
	return max(1, min(judge.Folds, foldedSize/min(distinct, trialSize), 3*trialSize/min(all, trialSize)+1))
}

func (c *contest) fold(number int) *judge.Fold {
	if c.dealt[number] == nil {
		c.dealt[number] = c.judge.Fold(number, trialSize)
	}
	return c.dealt[number]
}

// race tries the entries from the given place on each fold, and returns those that lasted, best first.
func (c *contest) race(from int) (field []contender, _ error) {
	for i := from; i < len(c.Plan); i++ {
		field = append(field, contender{attempt: i, handicap: c.Plan[i].Entry.Handicap})
	}
	for number := range c.folds() {
		if len(c.fold(number).Kept) == 0 {
			continue
		}
		var lasting []contender
		for _, e := range field {
			if learned, err := c.test(&e, c.fold(number), trialWork); err != nil {
				return nil, err
			} else if learned {
				lasting = append(lasting, e)
			}
		}
		if len(lasting) == 0 {
			return nil, nil
		}
		best := slices.MinFunc(lasting, byCost)
		field = slices.DeleteFunc(lasting, func(e contender) bool {
			return best.record.Tried >= largeLines && len(c.Sample.Negative) == 0 && e.cost() > hopeless*best.cost()
		})
	}
	slices.SortStableFunc(field, byCost)
	equals, margin := 0, tied
	if len(field) > 0 && 2*field[0].record.Accepted < field[0].record.Tried { // No model is fit to raise alarms.
		margin = hopeless
	}
	for equals < len(field) && field[equals].cost() <= margin*field[0].cost() {
		equals++
	}
	slices.SortStableFunc(field[:equals], func(x, y contender) int { return cmp.Compare(x.bits, y.bits) })
	return field, nil
}

// test runs a contender on the kept lines of a fold, and adds to its record. It reports whether the
// learner had a model within the given work, which may be 0. Its error is one that ends the contest.
func (c *contest) test(e *contender, fold *judge.Fold, work int64) (learned bool, _ error) {
	attempt, task := c.Plan[e.attempt], c.task
	attempt.Entry = &Entry{Blind: true, Counted: attempt.Entry.Counted, Part: fold.Kept, Work: work}
	task.Report = nil
	found, b, err := c.try(attempt, c.Recommend(attempt), task, AttemptWork)
	if err != nil {
		return false, c.giveUp(attempt, b, err)
	}
	if attempt.Entry.Counted && !found.Complete {
		return false, nil
	}
	fold.Test(c.Budget(judgeWork), found.Language(), &e.record)
	if a, ok := found.Language().(*stochastic.Automaton); ok && e.bits == 0 {
		e.bits = judge.CountedBits(a)
	}
	return true, nil
}

// learnWinner learns from the whole sample with the first of the ranked contenders whose model then fits it.
func (c *contest) learnWinner(ranked []contender) (Outcome, *learn.Result, error) {
	for _, e := range ranked {
		attempt, task := c.Plan[e.attempt], c.task
		pick := c.Recommend(attempt)
		task.Report = nil
		found, b, err := c.try(attempt, pick, task, budget.Unlimited)
		if err != nil {
			if err = c.giveUp(attempt, b, err); err != nil {
				return Outcome{Pick: pick}, nil, err
			}
			continue
		}
		if fits, _ := c.judge.Excludes(c.Budget(budget.Unlimited), found.Language()); !fits {
			continue
		}
		// A model of a small part has far more false alarms than that of the whole.
		if all, _ := c.judge.Symbols(); all > 2*trialSize && negligible*(e.record.Tried-e.record.Accepted) > e.record.Tried {
			larger := contender{attempt: e.attempt, bits: math.Inf(1)}
			if learned, err := c.test(&larger, c.judge.Fold(0, estimateSize), 0); err != nil {
				return Outcome{Pick: pick}, nil, err
			} else if learned {
				e = larger
			}
		}
		found.Candidates[0].Learner, found.HeldOut = attempt.Learner.ID, heldOut(e.record)
		if found.HeldOut != nil {
			pick.Why = "Its model best tells held-out examples from corrupted ones. " + pick.Why
		}
		return Outcome{Pick: pick, Attempt: e.attempt}, found, nil
	}
	return Outcome{}, nil, nil
}

func heldOut(r judge.Record) *learn.HeldOut {
	if r.Tried == 0 {
		return nil
	}
	return &learn.HeldOut{Accepted: r.Accepted, Tried: r.Tried}
}
