package merging

// Papers: van der Aalst, Rubin, Verbeek, van Dongen, Kindler and Günther, "Process mining: a
// two-step approach to balance between underfitting and overfitting", SoSyM 9(1), 2010, for states
// that are a window or a set of past events; and Ron, Singer and Tishby, "The power of amnesia",
// Machine Learning 25, 1996, for windows whose length varies.
//
// Class: automata whose state is a history: the longest common context that a prefix ends in and,
// optionally, the set of the symbols that it holds. Guarantee: the result accepts the
// examples, and with a share of 0 and no set it has the language of [Testable]. Cost: k passes over
// the distinct examples.
//
// Departure: a context is kept if enough examples have it, and not if it changes the distribution
// of the next symbol. So the main paths of a process are told apart exactly, while the rare ones,
// of which any sample shows only some, share their states.

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// History is the learner of process models, whose states are what a case has done so far.
var History = learn.Learner{
	ID:      "history",
	Title:   "Process model",
	Summary: "Makes a state of what a trace has done so far, and remembers more on the common paths.",
	Paper:   "van der Aalst and others 2010, Process mining: a two-step approach",
	Needs:   learn.Strings,
	Gives:   learn.PFA,
	Options: []learn.Option{{
		Name: "k", Label: "Window k", Type: learn.Number, Default: "6", Min: 1, Max: maxLookBack,
		Help: "a state remembers up to k−1 of the latest symbols; a larger k generalises less",
	}, {
		Name: "share", Label: "Share, %", Type: learn.Number, Default: "20", Max: 100,
		Help: "remember more than the latest symbol only where this percentage of the examples do the same",
	}, {
		Name: "seen", Label: "Remember what was seen", Type: learn.Switch, Default: "false",
		Help: "a state also remembers which symbols have occurred, in whatever order",
	}},
	Run: runHistory,
}

func runHistory(task learn.Task) (*learn.Result, error) {
	sample, b := task.Sample, task.Budget
	d, err := historyDFA(task, task.Settings.Int("k"), task.Settings.Int("share"), task.Settings.Bool("seen"))
	if err != nil {
		return nil, err
	}
	counted, err := stochastic.Count(b, d, sample.Positive)
	if err != nil {
		return nil, err
	}
	conclude(task, counted)
	for _, e := range sample.Negative {
		if accepted, _ := d.Accepts(nil, e.Word); accepted {
			return nil, &learn.Failure{
				Message: fmt.Sprintf("each step of the counter-example %s follows the same history in some example; "+
					"a larger k or a smaller share generalises less", sample.Alphabet.Excerpt(e.Word)),
				Places: []word.Place{e.Place()},
			}
		}
	}
	return learn.Found(counted), nil
}

// historyDFA returns the minimal DFA of the examples' histories, for the given values of the options.
func historyDFA(task learn.Task, k, share int, seen bool) (*automaton.DFA, error) {
	h := &histories{task: task, least: (share*len(task.Sample.Positive) + 99) / 100}
	h.words, h.counts = word.Tally(task.Sample.Positive)
	if err := h.findContexts(k - 1); err != nil {
		return nil, err
	}
	if seen {
		h.sets, h.setsOf = []string{string(make([]byte, (task.Sample.Alphabet.Len()+7)/8))}, map[string]int32{}
	}
	if err := h.addAll(); err != nil {
		return nil, err
	}
	return h.dfa().Minimise(task.Budget)
}

// histories holds the distinct examples, and the automaton of the histories of their prefixes.
type histories struct {
	task   learn.Task
	words  []word.Word
	counts []int
	least  int // the examples that make a context common

	// contexts holds the context of each prefix of each word in turn, and lengths the length of each
	// context. The start counts as a symbol before the first. Context 0 is the empty one.
	contexts, lengths []int32

	// sets holds the sets of symbols that states remember, a bit for each. It is nil if they remember none.
	sets   []string
	setsOf map[string]int32

	states []history
	arcs   []historyArc
}

type history struct {
	set   int32
	final bool
}

type historyArc struct {
	from, to automaton.State
	symbol   word.Symbol
}

// A support counts the examples that have something, each once.
type support struct{ examples, last int }

func (s *support) add(i, count int) {
	if s.last != i+1 {
		s.examples, s.last = s.examples+count, i+1
	}
}

// findContexts gives each prefix its longest common context of at most the given length. One symbol
// is always common enough. A context is common only if it is so without its last symbol, so each
// pass extends the contexts of the one before, and a context and a symbol settle the next context.
func (h *histories) findContexts(longest int) error {
	prefixes := 0
	for _, w := range h.words {
		prefixes += len(w) + 1
	}
	h.contexts, h.lengths = make([]int32, prefixes), []int32{0}
	if longest > 0 {
		h.lengths = slices.Repeat([]int32{1}, 2+h.task.Sample.Alphabet.Len())
		h.contexts = h.contexts[:0]
		for _, w := range h.words {
			h.contexts = append(h.contexts, 1)
			for _, s := range w {
				h.contexts = append(h.contexts, 2+int32(s))
			}
		}
	}
	longer := make([]int32, prefixes)
	for length, grew := int32(1), true; grew && int(length) < longest; length++ {
		supports, err := h.extend(length, longer)
		if err != nil {
			return err
		}
		first := int32(len(h.lengths))
		h.lengths, grew = append(h.lengths, slices.Repeat([]int32{length + 1}, len(supports))...), false
		for at, c := range longer {
			if c >= 0 && supports[c].examples >= h.least {
				h.contexts[at], grew = first+c, true
			}
		}
	}
	return nil
}

// extend numbers the contexts that are one of the given length and the next symbol, and returns their
// supports. It writes in longer the one that each prefix ends in, or -1.
func (h *histories) extend(length int32, longer []int32) (supports []support, _ error) {
	var numbers hashing.Table[uint64, int32]
	at := 0
	for i, w := range h.words {
		if err := h.task.Budget.Spend(2 * (len(w) + 1)); err != nil {
			return nil, err
		}
		longer[at] = -1
		for _, s := range w {
			longer[at+1] = -1
			if c := h.contexts[at]; h.lengths[c] == length {
				number, found := numbers.Put(hashing.Pair(c, s))
				if !found {
					*number, supports = int32(len(supports)), append(supports, support{})
				}
				supports[*number].add(i, h.counts[i])
				longer[at+1] = *number
			}
			at++
		}
		at++
	}
	return supports, nil
}

// with returns the number of a set once it has s.
func (h *histories) with(set int32, s word.Symbol) int32 {
	if h.sets == nil || h.sets[set][s/8]>>(s%8)&1 != 0 {
		return set
	}
	members := []byte(h.sets[set])
	members[s/8] |= 1 << (s % 8)
	_ = h.task.Budget.Spend(len(members)) // [histories.addAll] sees the error.
	number, found := h.setsOf[string(members)]
	if !found {
		number, h.sets = int32(len(h.sets)), append(h.sets, string(members))
		h.setsOf[h.sets[number]] = number
	}
	return number
}

// arcWork is what an arc costs by the time that it has been minimised and counted.
const arcWork = 200

// addAll follows each word from the start, and adds the arcs and the states that it lacks.
func (h *histories) addAll() error {
	var targets, stateOf hashing.Table[uint64, automaton.State]
	h.states = []history{{}}
	stateOf.Put(hashing.Pair(int32(0), h.contexts[0]))
	at := 0
	for _, w := range h.words {
		q := automaton.State(0)
		for i, s := range w {
			target, known := targets.Put(hashing.Pair(q, s))
			if !known {
				set, context := h.with(h.states[q].set, s), h.contexts[at+i+1]
				state, old := stateOf.Put(hashing.Pair(set, context))
				if !old {
					*state, h.states = automaton.State(len(h.states)), append(h.states, history{set: set})
				}
				*target, h.arcs = *state, append(h.arcs, historyArc{q, *state, s})
				if err := h.task.Budget.Spend(arcWork); err != nil {
					return err
				}
				if len(h.states) > automaton.MaxStates {
					return budget.Exhausted(fmt.Sprintf("the examples have more than the limit of %d histories", automaton.MaxStates))
				}
				h.tell(w[:i+1], context, old)
			}
			q = *target
		}
		h.states[q].final, at = true, at+len(w)+1
		if err := h.task.Budget.Spend(2 * (len(w) + 1)); err != nil {
			return err
		}
	}
	return nil
}

// dfa returns the automaton so far.
func (h *histories) dfa() *automaton.DFA {
	b := automaton.NewBuilder(h.task.Sample.Alphabet)
	for _, state := range h.states {
		if q := b.AddState(""); state.final {
			b.SetFinal(q)
		}
	}
	b.SetStart(0)
	for _, arc := range h.arcs {
		b.AddArc(arc.from, arc.symbol, arc.to)
	}
	d, _ := b.NFA().AsDFA()
	return d
}

// tell reports the latest arc, which reads the last symbol of a prefix.
func (h *histories) tell(prefix word.Word, context int32, old bool) {
	if h.task.Listen == nil {
		return
	}
	alphabet, length := h.task.Sample.Alphabet, int(h.lengths[context])
	var facts []string
	switch {
	case context == 0:
	case length > len(prefix):
		facts = append(facts, "has read just that")
	default:
		facts = append(facts, "ends in "+alphabet.Excerpt(prefix[len(prefix)-length:]))
	}
	if h.sets != nil {
		facts = append(facts, "has the symbols "+alphabet.Excerpt(slices.Compact(slices.Sorted(slices.Values(prefix)))))
	}
	if facts == nil {
		facts = []string{"is empty"}
	}
	outcome := "No state has it yet, so one is added."
	if old {
		outcome = "A state has it already, so the edge leads there."
	}
	h.task.Listen(step.Step{
		Reason: fmt.Sprintf("The history of %s %s. %s", alphabet.Excerpt(prefix), word.Enumerate(facts), outcome),
		Model:  func() (model.Model, error) { return h.dfa(), nil },
		Lights: func() []step.Light { return onEntry(prefix)(h.dfa()) },
	})
}
