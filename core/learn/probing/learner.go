// Package probing learns a program's input grammar from a few of its inputs, with few membership queries.
//
// It has Clark's setting (2010): examples, and a teacher who says yes or no. Where his learners try every
// substring in every context, this one first finds tokens, and then what nests: brackets, elements of markup,
// keywords that come together, and expressions. Within such a group most languages are regular, so the
// hypothesis is a recursive automaton. An edge is added if what follows its target can follow its source too,
// and removed if a random member shows otherwise. At the end the automaton is written as rules.
//
// The result derives every example, and is tested on members of its own; nothing more is guaranteed.
// What nests in another way is learned only as deep as the examples have it, or a little deeper.
package probing

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

// Learner learns a grammar from examples and a teacher.
var Learner = learn.Learner{
	ID:      "probing",
	Title:   "A program's input grammar",
	Summary: "Finds the tokens, lists and nested phrases of a parser's inputs, with few questions.",
	Needs:   learn.StringsAndTeacher,
	Gives:   learn.CFG,
	Widens:  true,
	Run:     run,
}

// learning is the state of a run.
type learning struct {
	automaton
	reversed
	reading
	guessing
	testing
	reporting
	task    learn.Task
	teacher *teacher.Teacher
	budget  *budget.Budget
	// err is what ended the asking.
	err     error
	random  *rand.Rand
	members map[*tokens.Class][]word.Word // the fresh ones
	// lessons holds the seeds that changed the automaton.
	lessons []*seed
}

func newLearning(task learn.Task) *learning {
	return &learning{
		automaton: automaton{refused: map[edge]bool{}},
		reading:   newReading(),
		guessing:  guessing{triedPaths: map[string]int{}},
		testing:   testing{faults: map[use]int{}, visits: map[turn]int{}},
		task:      task, teacher: task.Teacher, budget: task.Budget,
		random:  rand.New(rand.NewPCG(1, 1)), //nolint:gosec // Runs must repeat.
		members: map[*tokens.Class][]word.Word{},
	}
}

func run(task learn.Task) (*learn.Result, error) {
	l := newLearning(task)
	if err := task.Teacher.CheckSample(task.Budget, task.Sample); err != nil {
		return nil, err
	}
	if err := l.begin(); err != nil {
		return nil, err
	}
	l.learn()
	if l.err != nil && !errors.Is(l.err, budget.ErrExhausted) {
		return nil, l.err
	}
	result := l.result()
	result.Complete = l.err == nil
	return result, nil
}

const (
	// How many members in a row must show no fault: after a seed, before edges are guessed, and at the end.
	afterSeed, beforeGuess, atEnd = batch, 48, 96
	// Guessing ends at this many queries, and some more for each that the seeds took.
	leastGuesses, guessesPerQuery = 3000, 4
	maxRounds                     = 6
)

func (l *learning) learn() {
	for i := range l.seeds {
		l.taken, l.doing = i+1, fmt.Sprintf("studying example %d of %d", i+1, len(l.seeds))
		if l.done = 0.5 * float64(i) / float64(len(l.seeds)); l.cover(l.seeds[i : i+1]) {
			l.verify(afterSeed)
		}
	}
	queries, _ := l.teacher.Queries()
	l.guessUntil, l.doing = leastGuesses+guessesPerQuery*queries, "trying what the examples suggest"
	for round := range maxRounds {
		l.done = 1 - 0.5/float64(round+1)
		l.verify(beforeGuess)
		l.cover(l.seeds)
		added := l.added
		if l.explore(); l.added == added && !l.verify(l.enough()) {
			break
		}
	}
	l.doing = "testing the grammar on its own members"
	for l.err == nil && (l.cover(l.seeds) || l.exclude() || l.tested < l.enough()) {
		l.cover(l.lessons)
		l.verify(l.enough())
	}
}

// enough returns how many members in a row must show no fault at the end. More edges need more.
func (l *learning) enough() int {
	live, edges := l.live()
	n := 0
	for _, q := range live {
		n += len(edges[q.id])
	}
	return max(atEnd, min(2*n, 10*atEnd))
}

// cover makes the automaton derive some seeds, and reports whether it had to change.
func (l *learning) cover(seeds []*seed) bool {
	version := l.version
	for _, s := range seeds {
		if l.err != nil || l.derives(s) {
			continue
		}
		l.announce("The grammar does not derive " + l.quote(s.word) + ".")
		lesson{l, s}.insert(l.states[0], s.root)
		if !slices.Contains(l.lessons, s) {
			l.lessons = append(l.lessons, s)
		}
	}
	return l.version != version
}
