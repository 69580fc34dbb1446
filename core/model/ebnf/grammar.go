package ebnf

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A Grammar is a list of rules, of which the first is the start.
type Grammar struct {
	Alphabet *word.Alphabet
	Rules    []Rule
}

// A Rule gives a name to a term.
type Rule struct {
	Name string
	Body *Term
}

// Of returns the grammar that has one rule.
func Of(alphabet *word.Alphabet, body *Term) *Grammar {
	return &Grammar{Alphabet: alphabet, Rules: []Rule{{Name: "S", Body: body}}}
}

// Size is the sum of the sizes of the rules, each with its name.
func (g *Grammar) Size() (size int) {
	for _, r := range g.Rules {
		size += 1 + r.Body.size
	}
	return size
}

// CFG returns g in plain rules, whose first nonterminals are the rules of g. The
// others are helpers: a class is named as it is written, and a repetition or an
// inner choice after its rule, as S_1. Repetition recurses on the left, which parses in linear time.
func (g *Grammar) CFG() *cfg.Grammar {
	p := &plainRules{Builder: cfg.NewBuilder(g.Alphabet), alphabet: g.Alphabet, classes: map[string]cfg.Symbol{}}
	for _, r := range g.Rules {
		p.Fresh(r.Name)
	}
	for i, r := range g.Rules {
		p.head = r.Name
		p.define(cfg.Symbol(i), nil, r.Body)
	}
	return p.Build(0)
}

type plainRules struct {
	*cfg.Builder
	alphabet *word.Alphabet
	head     string
	classes  map[string]cfg.Symbol
}

// define adds a rule for each alternative of t, after a prefix.
func (p *plainRules) define(left cfg.Symbol, prefix []cfg.Symbol, t *Term) {
	for _, alternative := range t.Alternatives() {
		p.Add(left, p.spell(slices.Clone(prefix), alternative)...)
	}
}

// spell appends the symbols that stand for t to a right side.
func (p *plainRules) spell(row []cfg.Symbol, t *Term) []cfg.Symbol {
	switch t.Op {
	case ClassOp:
		return append(row, p.class(t))
	case CallOp:
		return append(row, cfg.Symbol(t.Rule))
	case ChoiceOp:
		helper := p.Fresh(p.head)
		p.define(helper, nil, t)
		return append(row, helper)
	case RepeatOp:
		return p.repeat(row, t)
	case SequenceOp:
	}
	for _, item := range t.Items {
		row = p.spell(row, item)
	}
	return row
}

func (p *plainRules) class(t *Term) cfg.Symbol {
	if t.IsSymbol() {
		return cfg.Terminal(t.Symbols[0])
	}
	key := t.Symbols.Key()
	if _, ok := p.classes[key]; !ok {
		p.classes[key] = p.Fresh(p.alphabet.ClassOf(t.Symbols).String())
		for _, s := range t.Symbols {
			p.Add(p.classes[key], cfg.Terminal(s))
		}
	}
	return p.classes[key]
}

func (p *plainRules) repeat(row []cfg.Symbol, t *Term) []cfg.Symbol {
	if t.Min == 0 && t.Max == 1 {
		helper := p.Fresh(p.head)
		p.define(helper, nil, t)
		return append(row, helper)
	}
	once := p.spell(nil, t.Items[0])
	if t.Max == Unbounded {
		loop := p.Fresh(p.head)
		p.Add(loop, slices.Repeat(once, min(t.Min, 1))...)
		p.Add(loop, append([]cfg.Symbol{loop}, once...)...)
		return append(append(row, slices.Repeat(once, max(t.Min-1, 0))...), loop)
	}
	var rest []cfg.Symbol // The options nest, so that each count has one parse.
	for range t.Max - t.Min {
		option := p.Fresh(p.head)
		p.Add(option)
		p.Add(option, slices.Concat(once, rest)...)
		rest = []cfg.Symbol{option}
	}
	return slices.Concat(row, slices.Repeat(once, t.Min), rest)
}

// Helpers reports, for each nonterminal, whether it only stands for a class, a
// repetition or an inner choice, as those that [Grammar.CFG] and the reader of EBNF make.
func Helpers(g *cfg.Grammar) []bool {
	helpers, names := make([]bool, g.Len()), map[string]bool{}
	for a := range cfg.Symbol(g.Len()) {
		names[g.Name(a)] = true
	}
	for a := range cfg.Symbol(g.Len()) {
		name := g.Name(a)
		cut := strings.LastIndexByte(name, '_')
		_, err := strconv.Atoi(name[cut+1:])
		isClass := strings.HasPrefix(name, "[") && !slices.ContainsFunc(g.RulesOf(a), func(r cfg.Rule) bool {
			return len(r.Right) != 1 || !r.Right[0].IsTerminal()
		})
		helpers[a] = a != g.Start() && (isClass || cut > 0 && err == nil && names[name[:cut]])
	}
	return helpers
}
