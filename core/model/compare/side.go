package compare

import (
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// A conjunctive language can also tell whether another has its rules.
type conjunctive interface {
	derive.Conjunctive
	SameRules(other model.Language) bool
}

// A side is one of the two languages, in each form that it is known to have.
type side struct {
	model     model.Language // as it was given
	regular   bool           // even if its automaton is too large to build
	automaton *automaton.NFA // over the search's alphabet
	grammar   *cfg.Grammar

	// The rest is set by narrow, which also puts the grammar over the search's alphabet.
	rules    *mcfg.Grammar
	language model.Language  // the form that is quickest to run
	from, to []word.Symbol   // its symbols in the search's alphabet, and the reverse
	deriver  *derive.Deriver // made when it is first needed
}

func newSide(b *budget.Budget, m model.Language, alphabet *word.Alphabet, work int64) *side {
	d := &side{model: m}
	// A grammar's automaton is as a rule of its own size, or else exponential.
	d.grammar, _ = convert.Grammar(b, m)
	if d.grammar != nil {
		_, embeds := d.grammar.SelfEmbedding()
		d.regular, work = !embeds, work/4+256*int64(len(d.grammar.Rules()))
	}
	d.findAutomaton(b.Within(work), alphabet)
	return d
}

func (d *side) findAutomaton(b *budget.Budget, alphabet *word.Alphabet) {
	if n, regular, err := convert.Automaton(b, d.model); regular && err == nil {
		d.regular, d.automaton = true, n.Over(alphabet)
	}
}

func (d *side) accepts(b *budget.Budget, w word.Word) (bool, error) {
	const setUp = 256 // A parser makes its tables for each word.
	if err := b.Spend(setUp + 4*len(w)); err != nil {
		return false, err
	}
	return d.language.Accepts(b, w.Map(d.to))
}

// dfa returns the automaton if it is deterministic, or nil.
func (d *side) dfa() *automaton.DFA {
	if d.automaton == nil {
		return nil
	}
	dfa, _ := d.automaton.AsDFA()
	return dfa
}

// roles returns, for each symbol of the search's alphabet, a number that is the same
// for those that the model uses alike. It is 0 for those that the model cannot read.
func (d *side) roles(alphabet *word.Alphabet) []int {
	own := d.model.Alphabet()
	var keys []string
	switch {
	case d.dfa() != nil || d.automaton != nil && d.rules == nil:
		own, keys = alphabet, d.automaton.Roles()
	case d.rules != nil:
		keys = d.rules.Roles()
	default:
		for s := range own.Len() {
			keys = append(keys, strconv.Itoa(s))
		}
	}
	numbers, roles := map[string]int{}, make([]int, alphabet.Len())
	for s, name := range alphabet.Names() {
		if d.model.Alphabet().Symbol(name) == word.Unknown {
			continue
		}
		key := keys[own.Symbol(name)]
		if numbers[key] == 0 {
			numbers[key] = len(numbers) + 1
		}
		roles[s] = numbers[key]
	}
	return roles
}

// narrow keeps only the first of each class of symbols that both models use alike.
// A witness stays one when each of its symbols is replaced by the first of its class,
// so none is lost, and the words of one length may be exponentially fewer.
func (s *search) narrow() error {
	var roles [2][]int
	for i, d := range s.sides {
		if d.automaton != nil {
			if minimal, err := d.automaton.Minimal(s.share(16)); err == nil {
				d.automaton = minimal.NFA()
			}
		}
		if g := mcfg.Of(d.model); g != nil {
			d.rules = g.Trim()
		} else if d.grammar != nil {
			d.rules = mcfg.FromCFG(d.grammar.Trim())
		}
		roles[i] = d.roles(s.union)
	}
	var names []string
	classes, classOf := map[[2]int]word.Symbol{}, make([]word.Symbol, s.union.Len())
	s.sizes, s.foreign = nil, nil
	for symbol, name := range s.union.Names() {
		key := [2]int{roles[0][symbol], roles[1][symbol]}
		if _, known := classes[key]; !known {
			classes[key] = word.Symbol(len(names))
			names, s.sizes, s.foreign = append(names, name), append(s.sizes, 0), append(s.foreign, key[0] == 0)
		}
		classOf[symbol] = classes[key]
		s.sizes[classOf[symbol]]++
	}
	s.alphabet = word.NewAlphabet(names...)
	for i, d := range s.sides {
		for j, w := range s.only[i].words {
			s.only[i].words[j] = w.Map(classOf)
		}
		if err := d.restrict(s.b, s.alphabet); err != nil {
			return err
		}
	}
	return s.b.Err()
}

// restrict puts each form of the language over the given alphabet.
func (d *side) restrict(b *budget.Budget, alphabet *word.Alphabet) (err error) {
	d.language = d.model
	if g, ok := d.model.(conjunctive); ok {
		if d.language, err = g.Over(b, alphabet); err != nil {
			return err
		}
	}
	if d.rules != nil {
		d.rules = d.rules.Over(alphabet).Trim()
		d.language, d.grammar = d.rules, d.rules.CFG()
	}
	if d.grammar != nil {
		d.language = d.grammar
	}
	if d.automaton != nil {
		d.automaton = d.automaton.Over(alphabet)
	}
	if dfa := d.dfa(); dfa != nil {
		d.language = dfa
	} else if d.automaton != nil && d.grammar == nil {
		d.language = d.automaton
	}
	d.from, d.to = d.language.Alphabet().Mapping(alphabet), alphabet.Mapping(d.language.Alphabet())
	return nil
}

// derive returns the deriver of the side's rules, or nil if it has none.
func (d *side) derive(b *budget.Budget) *derive.Deriver {
	if d.deriver != nil {
		return d.deriver
	}
	rules := d.rules
	if g, ok := d.language.(conjunctive); ok {
		if skeleton, err := g.Skeleton(b); err == nil {
			rules = mcfg.FromCFG(skeleton).Trim()
		}
	} else if rules == nil && d.automaton != nil {
		rules = mcfg.FromCFG(cfg.FromAutomaton(d.automaton, false))
	}
	if rules != nil && len(rules.Rules()) > 0 {
		d.deriver = derive.New(rules)
	}
	return d.deriver
}

// derivesMembers reports whether the deriver's words are sure to be in the language.
func (d *side) derivesMembers() bool { return d.rules != nil || d.automaton != nil }
