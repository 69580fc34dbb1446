package unification

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// structures says which structures a learner allows a string.
type structures uint8

const (
	givenStructures structures = iota // its own, or else the flat FA one
	flatStructures                    // a flat one, or any that follows from those
	allStructures
)

// A job is a task with its problem, and the notes gathered for its result.
type job struct {
	task    learn.Task
	problem *problem
	notes   []string
}

// mostK is where the search for a k that fits ends, when none is given.
const mostK = 8

// solve runs a task for the k-valued grammars, or chooses k if it is 0.
func solve(task learn.Task, allowed structures, k int) (*learn.Result, error) {
	if err := learn.CheckDerivable(task.Sample); err != nil {
		return nil, err
	}
	if task.Haste > 0 {
		task.Budget = task.Budget.Within(task.Haste)
	}
	j, err := newJob(task, allowed)
	if err != nil {
		return nil, err
	}
	method := j.best
	if task.Settings.Bool("literal") {
		method = j.algorithm1
	} else if task.Settings.Bool("all") {
		method = j.all
	}
	from, to := k, k
	if k == 0 {
		from, to = 1, 3
		if j.problem.least || task.Settings.Bool("all") {
			to = 1
		}
	}
	for {
		result, err := method(from, to)
		if err == nil && result != nil && task.Listen != nil {
			err = retellOn(allowed, k)(task, result.Candidates[0].Model)
		}
		if cause := task.Budget.Err(); cause != nil && result != nil && !result.Complete {
			note := fmt.Sprintf("The search is incomplete (%v): this is the best result found by then.", cause)
			result.Notes = append(result.Notes, note)
		}
		if err != nil || result != nil {
			return result, err
		}
		if k != 0 || to == mostK {
			return nil, j.tellFailure(to, j.diagnose(to))
		}
		from, to = to+1, to+1
		if to > 3 {
			j.notes = []string{fmt.Sprintf("No grammar fits with fewer than %d categories for some word.", to)}
		}
	}
}

func newJob(task learn.Task, allowed structures) (*job, error) {
	settings := task.Settings
	seed, err := readSeed(settings[Lexicon.Name])
	if err != nil {
		return nil, err
	}
	sample := widened(task.Sample, seed.Alphabet())
	if i := slices.IndexFunc(sample.Positive, isEmpty); i >= 0 {
		return nil, &learn.Failure{
			Message: "no categorial grammar derives the empty word" + learn.Where(sample.Positive[i]) +
				": each word of a sentence carries a category, so a sentence has at least one",
			Places: []word.Place{sample.Positive[i].Place()},
		}
	}
	j := &job{task: task, problem: &problem{
		alphabet: sample.Alphabet,
		least:    settings["prefer"] == "least" || settings.Bool("literal"),
		natural:  settings["prefer"] == "natural" && !settings.Bool("literal"),
		regular:  settings.Bool("regular"),
		flat:     allowed == flatStructures,
		classes:  classes(allowed, settings["direction"]),
	}}
	positive, used := sample.Positive, make([]bool, sample.Alphabet.Len())
	if allowed == flatStructures || slices.ContainsFunc(positive, func(e word.Example) bool { return !e.Structured() }) {
		positive = slices.Clone(positive)
	}
	for i, e := range positive {
		switch {
		case allowed == flatStructures && e.Structured():
			positive[i].Shape, positive[i].Brackets = nil, nil
			j.notes = []string{"This learner reads only the words of a structure. To keep the structures, use bp."}
		case allowed == givenStructures && !e.Structured():
			positive[i].Shape = word.Flat(len(e.Word), word.FA)
		}
		for _, w := range e.Word {
			if !used[w] {
				used[w] = true
				j.problem.vocabulary++
			}
		}
	}
	j.problem.positive = wrap(word.Distinct(positive))
	j.problem.negative = wrap(slices.DeleteFunc(word.Distinct(sample.Negative), func(e *word.Example) bool {
		return isEmpty(*e)
	}))
	j.problem.setSeed(seed)
	return j, nil
}

func isEmpty(e word.Example) bool { return len(e.Word) == 0 }

// classes returns the sets of slashes to search with. Over all structures, the
// one-way grammars are a part of the last class that is much cheaper to search.
func classes(allowed structures, direction string) []slashes {
	forward, backward, both := slashes{forward: true}, slashes{backward: true}, slashes{true, true}
	switch {
	case direction == "forward":
		return []slashes{forward}
	case direction == "backward":
		return []slashes{backward}
	case allowed == givenStructures:
		return []slashes{both}
	case allowed == flatStructures:
		return []slashes{forward, backward}
	}
	return []slashes{forward, backward, both}
}

func (j *job) newSearch() *search {
	s := newSearch(j.problem, j.task.Budget)
	s.effort = int64(max(1, j.task.Settings.Int("effort")))
	return s
}

// class names the grammars that the job seeks.
func (j *job) class(k int) string {
	name := strconv.Itoa(k) + "-valued"
	if k == 1 {
		name = "rigid"
	}
	if j.problem.regular {
		name += " regular"
	}
	if j.problem.flat && !j.problem.regular {
		return name + " grammar from flat structures"
	}
	return name + " grammar"
}

// best returns the best grammar whose k is in from..to, or nil if there is none.
func (j *job) best(from, to int) (*learn.Result, error) {
	if to == 1 && j.problem.determined() {
		h, err := j.problem.rigid(j.task.Budget)
		if h == nil {
			return nil, err
		}
		return j.result([]*solution{{hypothesis: *h}}, true), nil
	}
	var strategies []*strategy
	for k := from; k <= to; k++ {
		strategies = append(strategies, j.problem.strategies(k)...)
	}
	s := j.newSearch()
	s.report = j.reporter(s)
	complete := s.run(strategies)
	if err := s.interruption(); err != nil {
		return nil, err
	}
	if s.solutions.best() == nil {
		if complete {
			return nil, nil
		}
		return nil, s.outOfWork(j.class(to))
	}
	s.findRunnersUp(strategies)
	if j.problem.natural {
		s.joinClasses()
	}
	winner, exact := s.winner()
	result := j.result([]*solution{winner}, complete && exact)
	j.addRunnersUp(result, winner, s.solutions.ranked)
	if err := s.interruption(); err != nil {
		return nil, err
	}
	result.Stats = append(result.Stats, model.Property{Key: "work", Value: strconv.FormatInt(s.spent, 10)})
	return result, nil
}

// reporter returns the function that tells the task's listener how s is doing.
func (j *job) reporter(s *search) func() {
	if j.task.Report == nil {
		return nil
	}
	var reported *solution
	return func() {
		progress := learn.Progress{Text: "looking for a grammar", Done: float64(s.spent) / float64(s.deadline)}
		if best := s.solutions.best(); best != nil {
			progress.Text = "looking for a better grammar"
			if best != reported {
				reported = best
				progress.Best = func() *learn.Result { return j.result([]*solution{best}, false) }
			}
		}
		j.task.Report(progress)
	}
}

func (j *job) result(found []*solution, complete bool) *learn.Result {
	result := &learn.Result{Complete: complete, Notes: slices.Clone(j.notes)}
	for _, s := range found {
		result.Candidates = append(result.Candidates, j.candidate(s))
	}
	return result
}

// candidate marks the strings that were flattened. They are the characteristic
// sample of Theorem 7.
func (j *job) candidate(s *solution) learn.Candidate {
	c := learn.Candidate{Model: j.problem.grammar(&s.hypothesis)}
	for f := s.flattened; f != nil; f = f.earlier {
		c.Marked = append(c.Marked, f.example.Place())
	}
	slices.SortFunc(c.Marked, func(p, q word.Place) int { return p.Line - q.Line })
	return c
}
