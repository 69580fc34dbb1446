package teacher

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// A Writer is a Mealy machine that can only be run.
type Writer interface {
	// Write returns one output for each symbol of w, which is never empty.
	Write(b *budget.Budget, w word.Word) ([]string, error)
}

// A Judge is a source that answers equivalence queries itself.
type Judge interface {
	Source
	// Refute returns a word that the hypothesis gets wrong, if there is one.
	Refute(b *budget.Budget, hypothesis model.Language) (w word.Word, found bool, err error)
}

// An Assurance says how sure it is that a hypothesis which the teacher accepts is right.
type Assurance int

// The assurances.
const (
	Proved    Assurance = iota // the target is a finite machine
	Tested                     // a program passed a conformance test
	Irregular                  // a model that has no automaton passed a conformance test
	Vouched                    // a [Judge] accepted the hypothesis
)

// An Adequate teacher answers membership, trace and equivalence queries: Angluin's
// minimally adequate teacher. It asks its source about each word once, unless a
// program's answer is in doubt. It is not safe for concurrent use.
type Adequate struct {
	alphabet  *word.Alphabet
	assurance Assurance
	// One of these three gives the answers.
	target *Machine
	source Source
	writer Writer

	language model.Language // the target, if it has no automaton
	members  []word.Word    // the first of that language, once listed

	mealy   bool
	outputs []string // the name of output i+1
	numbers map[string]Output
	answers *Tree
	counts  Counts
	scratch []int32

	testing       bool // queries count as those of a conformance test
	passed        int
	longestSearch int // the most tests that a wrong hypothesis has passed

	// The answers of a program are votes. For any other source, election is nil.
	election *election
	tallies  []tally // by node
	given    map[Node]givenOutput
}

// Counts says how much a teacher was asked.
type Counts struct {
	Queries, Symbols int // distinct membership or trace queries, and their lengths
	Equivalences     int
	// TestQueries and TestSymbols are the further ones of conformance tests.
	TestQueries, TestSymbols int
}

func newAdequate(alphabet *word.Alphabet, assurance Assurance, mealy bool) *Adequate {
	t := &Adequate{alphabet: alphabet, assurance: assurance, mealy: mealy, answers: NewTree(alphabet.Len())}
	if mealy {
		t.answers.Set(Root, No)
	}
	if assurance == Tested {
		t.election = &election{margin: 1}
	}
	return t
}

// Asking returns the teacher of a source that gives one bit for each word.
func Asking(alphabet *word.Alphabet, source Source) *Adequate {
	assurance := Tested
	if _, judges := source.(Judge); judges {
		assurance = Vouched
	}
	t := newAdequate(alphabet, assurance, false)
	t.source = source
	return t
}

// Adequate returns a teacher of the same answers that takes equivalence queries too.
func (t *Teacher) Adequate(b *budget.Budget) (*Adequate, error) {
	if t.target != nil {
		return Knowing(b, t.target, t.alphabet)
	}
	return Asking(t.alphabet, t.source), nil
}

// Running returns the teacher of a Mealy machine that can only be run.
func Running(alphabet *word.Alphabet, writer Writer) *Adequate {
	t := newAdequate(alphabet, Tested, true)
	t.writer, t.numbers, t.given = writer, map[string]Output{}, map[Node]givenOutput{}
	return t
}

// Knowing returns the teacher of a language or a Mealy machine, over an alphabet
// that has all of its symbols.
func Knowing(b *budget.Budget, target model.Language, alphabet *word.Alphabet) (*Adequate, error) {
	if _, paired := target.(model.Transduction); paired {
		fst := transducer.Of(target)
		if fst == nil {
			return nil, fmt.Errorf("the target has pairs, but is of kind %s and not a Mealy machine", target.Kind())
		}
		mealy, err := fst.As(model.Mealy)
		if err != nil {
			return nil, fmt.Errorf("the target is a transducer, but not a Mealy machine: %w", err)
		}
		t := newAdequate(alphabet, Proved, true)
		t.outputs = mealy.Outputs().Names()
		t.target, err = fromMealy(mealy, alphabet)
		return t, err
	}
	n, regular, err := convert.Automaton(b, target)
	if err != nil {
		return nil, err
	}
	if !regular {
		t := newAdequate(alphabet, Irregular, false)
		t.source, t.language = Of(target, alphabet).source, target
		return t, nil
	}
	d, deterministic := n.AsDFA()
	if !deterministic {
		if d, err = n.Determinise(b); err != nil {
			return nil, err
		}
	}
	t := newAdequate(alphabet, Proved, false)
	t.target, err = fromDFA(d, alphabet)
	return t, err
}

// Alphabet returns the symbols of the words that may be asked about.
func (t *Adequate) Alphabet() *word.Alphabet { return t.alphabet }

// Mealy reports whether answers are a Mealy machine's outputs, and not Yes or No.
func (t *Adequate) Mealy() bool { return t.mealy }

// Traces reports whether a trace costs one query, and not one for each prefix.
func (t *Adequate) Traces() bool { return t.source == nil }

// Assurance says how equivalence queries are answered.
func (t *Adequate) Assurance() Assurance { return t.assurance }

// Counts returns what has been asked so far.
func (t *Adequate) Counts() Counts { return t.counts }

// Name returns the symbol that a Mealy machine's output stands for.
func (t *Adequate) Name(output Output) string {
	if output == No {
		return "∅"
	}
	return t.outputs[output-1]
}

// Model returns a hypothesis as a complete DFA, or as a Mealy machine.
func (t *Adequate) Model(h *Machine) model.Language {
	if t.mealy {
		return h.mealy(t.alphabet, t.Name)
	}
	return h.dfa(t.alphabet)
}
