package generate

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// A source is a model in the forms that its members are made from. Each way to draw
// is a capability, which [newSource] asks for.
type source struct {
	language model.Language // over an alphabet that lists all of its symbols
	symbols  *word.Sample   // has only the alphabets of the members

	chooser derive.Chooser
	rules   *mcfg.Grammar // trim, or nil
	loose   bool          // the rules may lack members and derive other words
}

func newSource(b *budget.Budget, l model.Language) (s *source, err error) {
	alphabet := closed(l.Alphabet())
	s = &source{language: l, symbols: &word.Sample{Alphabet: alphabet}}
	t, err := transducer.Equivalent(b, l)
	if err != nil { // Rules that are too large for a transducer can still list their pairs.
		s.symbols = &word.Sample{Alphabet: l.Alphabet(), Outputs: l.(model.Transduction).Outputs()}
		return s, b.Err()
	}
	if t != nil {
		t = t.Over(alphabet)
		s.language, s.symbols.Outputs, s.rules = t, t.Outputs(), interleaved(t)
		return s, nil
	}
	switch m := l.(type) {
	case derive.Chooser:
		s.chooser = m
	case derive.Conjunctive:
		if s.language, err = m.Over(b, alphabet); err != nil {
			return nil, err
		}
		// Without a skeleton, members can still be listed.
		if skeleton, err := m.Skeleton(b.Within(checkWork)); err == nil {
			s.rules, s.loose = mcfg.FromCFG(skeleton).Over(alphabet).Trim(), true
		}
	case mcfg.Source:
		s.setRules(m.MCFG())
	case automaton.Acceptor:
		n := m.NFA().Over(alphabet)
		s.language, s.rules = n, mcfg.FromCFG(cfg.FromAutomaton(n, false)).Trim()
	default:
		g, err := convert.Grammar(b, l)
		if g == nil {
			return s, err
		}
		s.setRules(mcfg.FromCFG(g))
	}
	return s, nil
}

func (s *source) setRules(g *mcfg.Grammar) {
	s.rules = g.Over(s.symbols.Alphabet).Trim()
	s.language = s.rules
}

// leaveOutLineBreaks keeps to the members that fit on a line of text, if there are any. It
// reports whether that left some out.
func (s *source) leaveOutLineBreaks() bool {
	a := s.symbols.Alphabet
	if s.rules == nil || s.loose || s.symbols.Outputs != nil || a.Notation().Symbols != "text" {
		return false
	}
	kept := word.NewAlphabet(slices.DeleteFunc(slices.Clone(a.Names()), word.HasLineBreak)...)
	rules := s.rules.Over(kept).Over(a).Trim()
	if len(rules.Rules()) == 0 || len(rules.Rules()) == len(s.rules.Rules()) {
		return false
	}
	s.rules, s.language = rules, rules
	return true
}

// closed returns an alphabet in which the ASCII letters and digits that an open one
// does not list take the place of its other symbol. If it lists them all, the stand-in does.
func closed(a *word.Alphabet) *word.Alphabet {
	if !a.IsOpen() {
		return a
	}
	const letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	others := slices.DeleteFunc(strings.Split(letters, ""), a.Has)
	if len(others) == 0 {
		others = []string{a.Name(a.Other())}
	}
	return word.NewAlphabet(slices.Concat(a.Listed(), others)...).WithNotation(a.Notation())
}

// interleaved returns a grammar with a rule for each arc and each ending of t. Its words
// have what a run reads and writes, with the output symbols numbered after the inputs.
func interleaved(t *transducer.Transducer) *mcfg.Grammar {
	var names []string
	for side, alphabet := range []*word.Alphabet{t.Alphabet(), t.Outputs()} {
		for _, name := range alphabet.Names() {
			names = append(names, string(rune('0'+side))+name)
		}
	}
	g := cfg.NewBuilder(word.NewAlphabet(names...))
	states := make([]cfg.Symbol, t.Len())
	for q := range states {
		states[q] = g.Fresh(t.Domain().Name(automaton.State(q)))
	}
	start := g.Fresh("S")
	for _, q := range t.Domain().Starts() {
		g.Add(start, states[q])
	}
	spell := func(in word.Symbol, out word.Word) (right []cfg.Symbol) {
		if in != automaton.Epsilon {
			right = append(right, cfg.Terminal(in))
		}
		for _, s := range out {
			right = append(right, cfg.Terminal(word.Symbol(t.Alphabet().Len())+s))
		}
		return right
	}
	for q := range automaton.State(t.Len()) {
		for _, arc := range t.Arcs(q) {
			g.Add(states[q], append(spell(arc.In, arc.Out), states[arc.To])...)
		}
		if ending, final := t.Ending(q); final {
			g.Add(states[q], spell(automaton.Epsilon, ending)...)
		}
	}
	return mcfg.FromCFG(g.Build(start)).Trim()
}

// member returns the member that a word of the rules stands for.
func (s *source) member(w word.Word) Member {
	m := Member{symbols: s.symbols, input: make(word.Word, 0, len(w))}
	inputs := word.Symbol(s.symbols.Alphabet.Len())
	for _, symbol := range w {
		if symbol < inputs {
			m.input = append(m.input, symbol)
		} else {
			m.output = append(m.output, symbol-inputs)
		}
	}
	return m
}

// list yields the members of at most maxLength symbols, shortest first.
func (s *source) list(b *budget.Budget, maxLength int, yield func(Member) bool) error {
	if t, ok := s.language.(model.Transduction); ok {
		return t.Pairs(b, maxLength, func(in, out word.Word) bool {
			return len(in)+len(out) > maxLength || yield(Member{s.symbols, in, out})
		})
	}
	return s.language.Words(b, maxLength, func(w word.Word) bool { return yield(Member{s.symbols, w, nil}) })
}
