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
	"github.com/gramfold/gramfold/core/internal/bitset"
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
	Lexical: true,
	Widens:  true,
	Run:     run,
}

// learning is the state of a run.
type learning struct {
	automaton
	reversed
	task    learn.Task
	teacher *teacher.Teacher
	budget  *budget.Budget
	// err is what ended the asking.
	err    error
	random *rand.Rand
	lexer  *tokens.Lexer

	seeds []*seed
	// lessons holds the seeds that changed the automaton.
	lessons   []*seed
	spellings map[token]*spelling
	members   map[*tokens.Class][]word.Word

	// The kinds of group.
	brackets                     [len(opening)]*bracket
	clauses                      map[*spelling]*bracket // by their first keyword
	bare, phrase                 *bracket
	element, attributes, content *bracket

	// expression is the entry state that is tried first for expressions, or nil if the language has none.
	expression *state

	// The white space that the seeds have. freeLines is set if a line break is as good as a blank.
	anyGap, blank *label
	freeLines     bool

	faults                               map[use]int
	visits                               map[turn]int
	added                                int // edges that were guessed
	guessUntil                           int // queries
	restored                             int // the mends when spare edges were last looked at
	mends                                int
	triedSigns, triedWords, triedEntries bitset.Set
	triedPaths                           map[string]int

	tested, passed  int // members, since the automaton last changed
	taken, reported int // seeds, and queries at the last report
	doing           string
	done            float64
}

func newLearning(task learn.Task) *learning {
	return &learning{
		automaton: automaton{refused: map[edge]bool{}},
		task:      task, teacher: task.Teacher, budget: task.Budget,
		random:    rand.New(rand.NewPCG(1, 1)), //nolint:gosec // Runs must repeat.
		spellings: map[token]*spelling{}, members: map[*tokens.Class][]word.Word{},
		clauses: map[*spelling]*bracket{}, bare: &bracket{}, phrase: &bracket{},
		element: &bracket{}, attributes: &bracket{}, content: &bracket{},
		faults: map[use]int{}, visits: map[turn]int{}, triedPaths: map[string]int{},
	}
}

func run(task learn.Task) (*learn.Result, error) {
	l := newLearning(task)
	if err := l.checkSample(); err != nil {
		return nil, err
	}
	l.begin()
	l.learn()
	if l.err != nil && !errors.Is(l.err, budget.ErrExhausted) {
		return nil, l.err
	}
	return l.result(), nil
}

func (l *learning) checkSample() error {
	s := l.task.Sample
	for i, e := range slices.Concat(s.Positive, s.Negative) {
		member, err := l.teacher.Member(l.budget, e.Word)
		if err == nil && member != (i < len(s.Positive)) {
			member, err = l.teacher.Confirm(l.budget, e.Word)
		}
		if err != nil {
			return err
		}
		if denial := teacher.Denial(i < len(s.Positive), member); denial != "" {
			return &word.Error{Source: e.Place().Source, Line: int(e.Line), Message: l.quote(e.Word) + " " + denial}
		}
	}
	return nil
}

// begin cuts and groups the seeds, shortest first, and makes the start state.
func (l *learning) begin() {
	var words []word.Word
	for _, e := range word.Sorted(l.task.Sample.Positive) {
		words = append(words, e.Word)
	}
	l.doing = "finding the tokens"
	l.lexer = tokens.New(l.teacher.Alphabet(), words, func(w word.Word) bool { return l.ask(w, l.whetherEnclosure) })
	for _, w := range words {
		l.seeds = append(l.seeds, l.read(w))
	}
	l.findKeywords()
	l.findSpacing()
	l.doing = "finding what nests"
	l.eachGroup(l.nestMarkup)
	l.eachGroup(l.nestBrackets)
	l.nestKeywords()
	l.newState(context{}, l.seeds[0].text, l.bare)
	l.findPhrases()
}

// findSpacing makes the labels of white space.
func (l *learning) findSpacing() {
	blank, lines := l.lexer.Gap(tokens.Blanks), l.lexer.Gap(tokens.Lines)
	if lines != nil {
		l.anyGap = l.gapLabel([]word.Word{slices.Concat(lines, blank), blank}, tokens.Space, tokens.Blanks, tokens.Line, tokens.Lines, tokens.Indent)
		l.gapLabel([]word.Word{lines}, tokens.Line, tokens.Lines)
		l.freeLines = !slices.ContainsFunc(l.seeds[len(l.seeds)/2:][:min(3, (len(l.seeds)+1)/2)], func(s *seed) bool {
			var broken text
			spaced := slices.ContainsFunc(s.flat, (*item).isBlank)
			for i, x := range s.flat {
				if x.isBlank() || !spaced && i > 0 && x.is(tokens.Sign) {
					broken = append(broken, plain(l.lexer.Gap(tokens.Line))...)
				}
				broken = append(broken, s.text[i])
			}
			return !l.ask(l.spell(broken), l.whetherLines)
		})
	}
	if blank != nil {
		l.blank = l.gapLabel([]word.Word{blank}, tokens.Space, tokens.Blanks)
	}
}

// How many members in a row must show no fault: after a seed, before edges are guessed, and at the end.
const (
	afterSeed   = batch
	beforeGuess = 64
	atEnd       = 200
	// Guessing ends at this many queries, and some more for each that the seeds took.
	leastGuesses, guessesPerQuery = 3000, 4
	maxRounds                     = 6
)

func (l *learning) learn() {
	for i, s := range l.seeds {
		l.taken, l.doing = i+1, fmt.Sprintf("studying example %d of %d", i+1, len(l.seeds))
		if l.done = 0.5 * float64(i) / float64(len(l.seeds)); l.cover(l.seeds[i:i+1]) && s != nil {
			l.verify(afterSeed)
		}
	}
	queries, _ := l.teacher.Queries()
	l.guessUntil = leastGuesses + guessesPerQuery*queries
	l.doing = "trying what the examples suggest"
	for round := range maxRounds {
		l.done = 1 - 0.5/float64(round+1)
		l.verify(beforeGuess)
		l.cover(l.seeds)
		added := l.added
		if l.explore(); l.added == added && !l.verify(atEnd) {
			break
		}
	}
	l.doing = "testing the grammar on its own members"
	for l.cover(l.seeds) || l.tested < atEnd && l.err == nil {
		l.verify(atEnd)
	}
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

func (l *learning) result() *learn.Result {
	g := l.write(nil).CFG()
	var missed []word.Word
	for _, s := range l.seeds {
		if derived, _ := g.Accepts(nil, s.word); !derived {
			missed = append(missed, s.word)
		}
	}
	if len(missed) > 0 {
		g = l.write(missed).CFG()
	}
	result := learn.Found(g)
	result.Complete = l.err == nil
	if l.tested > 0 {
		result.Notes = append(result.Notes,
			fmt.Sprintf("The teacher accepted %d of %d random members of the grammar.", l.passed, l.tested))
	}
	if len(missed) > 0 {
		result.Notes = append(result.Notes, "The grammar lists "+word.Counted(len(missed), "example")+" whole, with no structure.")
	}
	return result
}
