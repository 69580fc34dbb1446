package format

import (
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/stochastic"
)

type savedCategorial struct {
	header
	Categories []savedCategory   `json:"categories"`
	Lexicon    []savedAssignment `json:"lexicon,omitempty"`
}

// A savedCategory is a name, or a slash between two earlier categories.
type savedCategory struct {
	Name     string `json:"name,omitempty"`
	Slash    string `json:"slash,omitempty"`
	Result   ref    `json:"result,omitempty"`
	Argument ref    `json:"argument,omitempty"`
}

type savedAssignment struct {
	Symbol   ref `json:"symbol"`
	Category ref `json:"category"`
}

var (
	slashSigns  = map[categorial.Slash]string{categorial.Forward: "/", categorial.Backward: `\`}
	signSlashes = map[string]categorial.Slash{"/": categorial.Forward, `\`: categorial.Backward}
)

func saveCategorial(h header, g *categorial.Grammar) *savedCategorial {
	s, t := &savedCategorial{header: h}, g.Table()
	for _, c := range g.Subcategories() {
		if t.Slash(c) == categorial.Basic {
			s.Categories = append(s.Categories, savedCategory{Name: t.Name(c)})
			continue
		}
		s.Categories = append(s.Categories, savedCategory{
			Slash: slashSigns[t.Slash(c)], Result: refTo(g.Number(t.Result(c))), Argument: refTo(g.Number(t.Argument(c))),
		})
	}
	for symbol, c := range g.Assignments {
		s.Lexicon = append(s.Lexicon, savedAssignment{refTo(symbol), refTo(g.Number(c))})
	}
	return s
}

func (s *savedCategorial) restore(c *checker) model.Model {
	table := categorial.NewTable()
	var categories []categorial.Category
	category := func(r ref) categorial.Category {
		i := c.index("category", r, len(categories))
		if c.err != nil {
			return categorial.S
		}
		return categories[i]
	}
	for _, item := range s.Categories {
		switch slash, isFunctor := signSlashes[item.Slash]; {
		case isFunctor && item.Name == "":
			categories = append(categories, table.Functor(slash, category(item.Result), category(item.Argument)))
		case item.Name != "" && item == savedCategory{Name: item.Name}:
			categories = append(categories, table.Basic(item.Name))
		default:
			c.fail(`a category needs either a name, or a slash (/ or \) with a result and an argument`)
		}
	}
	lexicon := make([][]categorial.Category, c.alphabet.Len())
	for _, a := range s.Lexicon {
		if symbol, assigned := c.symbol(a.Symbol), category(a.Category); c.err == nil {
			lexicon[symbol] = append(lexicon[symbol], assigned)
		}
	}
	return categorial.New(c.alphabet, table, lexicon)
}

type savedCFG struct {
	header
	Nonterminals []string    `json:"nonterminals"`
	Start        ref         `json:"start"`
	Rules        []savedRule `json:"rules,omitempty"`
	Weights      []float64   `json:"weights,omitempty"` // of each rule, in a pcfg
}

type savedRule struct {
	Left  ref         `json:"left"`
	Right []savedItem `json:"right,omitempty"`
	Label string      `json:"label,omitempty"`
}

// A savedItem has one of its two fields.
type savedItem struct {
	Symbol      ref `json:"symbol,omitempty"`
	Nonterminal ref `json:"nonterminal,omitempty"`
}

func saveCFG(h header, m cfg.Source) *savedCFG {
	g, _ := m.ContextFree(nil)
	s := &savedCFG{header: h, Start: refTo(g.Start())}
	for a := range cfg.Symbol(g.Len()) {
		s.Nonterminals = append(s.Nonterminals, g.Name(a))
		if p, ok := m.(*stochastic.Grammar); ok {
			s.Weights = append(s.Weights, p.Weights(a)...)
		}
	}
	for _, r := range g.Rules() {
		rule := savedRule{Left: refTo(r.Left), Label: r.Label}
		for _, x := range r.Right {
			if x.IsTerminal() {
				rule.Right = append(rule.Right, savedItem{Symbol: refTo(x.Letter())})
			} else {
				rule.Right = append(rule.Right, savedItem{Nonterminal: refTo(x)})
			}
		}
		s.Rules = append(s.Rules, rule)
	}
	return s
}

func (s *savedCFG) restore(c *checker) model.Model {
	c.distinct("nonterminal", s.Nonterminals)
	b := cfg.NewBuilder(c.alphabet)
	for _, name := range s.Nonterminals {
		b.Nonterminal(name)
	}
	nonterminal := func(r ref) cfg.Symbol { return cfg.Symbol(c.index("nonterminal", r, len(s.Nonterminals))) }
	for _, rule := range s.Rules {
		right := make([]cfg.Symbol, len(rule.Right))
		for i, item := range rule.Right {
			switch {
			case item.Symbol == nil:
				right[i] = nonterminal(item.Nonterminal)
			case item.Nonterminal == nil:
				right[i] = cfg.Terminal(c.symbol(item.Symbol))
			default:
				c.fail("an item of a rule is both a symbol and a nonterminal")
			}
		}
		b.AddLabelled(rule.Label, nonterminal(rule.Left), right...)
	}
	start := nonterminal(s.Start)
	if c.err != nil {
		return nil
	}
	if c.kind == model.PCFG || s.Weights != nil {
		return s.weigh(c, b.Build(start))
	}
	return b.Build(start)
}
